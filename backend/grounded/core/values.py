"""What every type is built from."""

import hashlib
from collections.abc import Callable
from datetime import datetime
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from grounded.core.docstrings import describe_fields

MAX_QUESTION_CHARACTERS = 50_000

Item = TypeVar("Item")
Clock = Callable[[], datetime]


class Frozen(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        # A reply always carries its defaults, so generated clients need not treat them as optional.
        json_schema_serialization_defaults_required=True,
        json_schema_extra=describe_fields,
    )


class Page(Frozen, Generic[Item]):
    items: tuple[Item, ...]
    next_cursor: str | None = None


def sha256_of(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()


def id_of(*parts: str) -> str:
    """An id that is the same on every machine for the same parts."""
    return sha256_of(*parts)[:24]
