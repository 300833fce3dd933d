"""Lets a feature's `__init__.py` offer names without importing them.

Python runs a package's `__init__.py` before any module in it. Were its imports real, the parser's worker,
`grounded ask` and the MCP handshake would each wait for SQLAlchemy and NumPy.
"""

import ast
import sys
from collections.abc import Callable
from importlib import import_module
from inspect import getsource


def on_first_use(package: str) -> Callable[[str], object]:
    """The package's `__getattr__`. It offers the names that the package imports under `TYPE_CHECKING`."""
    imports = (
        node for node in ast.walk(ast.parse(getsource(sys.modules[package]))) if isinstance(node, ast.ImportFrom)
    )
    homes = {alias.name: node.module or package for node in imports for alias in node.names}

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"{package} does not offer {name}. Import it in its __init__.py.")
        return getattr(import_module(homes[name]), name)

    return load
