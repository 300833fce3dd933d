"""Describes a model's fields by the docstrings under them, once its JSON schema is asked for.

Pydantic's `use_attribute_docstrings` reads the source as each class is defined, which every start would wait for.
"""

import ast
import sys
from functools import cache
from inspect import cleandoc, getsource
from itertools import pairwise
from typing import Any

from pydantic import BaseModel


def describe_fields(schema: dict[str, Any], model: type[BaseModel]) -> None:
    """For `json_schema_extra`."""
    for owner in model.__mro__[: model.__mro__.index(BaseModel)]:
        for field, text in _docstrings(owner.__module__).get(owner.__name__, {}).items():
            if field in schema["properties"]:
                schema["properties"][field].setdefault("description", text)


@cache
def _docstrings(module: str) -> dict[str, dict[str, str]]:
    """By class, then by field."""
    found: dict[str, dict[str, str]] = {}
    for node in ast.parse(getsource(sys.modules[module])).body:
        if isinstance(node, ast.ClassDef):
            for statements in pairwise(node.body):
                match statements:
                    case ast.AnnAssign(target=ast.Name(id=field)), ast.Expr(value=ast.Constant(value=str(text))):
                        found.setdefault(node.name, {})[field] = cleandoc(text)
    return found
