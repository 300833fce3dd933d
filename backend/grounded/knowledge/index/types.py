"""What the indexes read from the record, and what a vector index must do.

The indexes hold *entries*. An entry is one searched text under one embedder, however many chunks share it, so a twin
document is embedded once, is found once and outlives the other.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from grounded.core.english.terms import TOKENIZER_VERSION
from grounded.core.values import Frozen, id_of
from grounded.knowledge.types import Audience
from grounded.platform.models.types import Floats

NO_EMBEDDER = "none"


def indexed_by(embedder_name: str) -> str:
    """Names all that makes an entry of a text. The first tokenizer goes unnamed, as in the keys that 0.1.0 stored."""
    return embedder_name if TOKENIZER_VERSION == 1 else f"{embedder_name}, tokenizer {TOKENIZER_VERSION}"


def entry_key(embedder_name: str, searched_text: str) -> str:
    return id_of(indexed_by(embedder_name), searched_text)


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    terms: list[str]
    vector: Floats | None
    """None when there is no embedder."""
    public: bool = True
    """Whether a document that is not internal holds it. The record works this out; a writer need not."""


@dataclass(frozen=True, slots=True)
class Changes:
    """A stretch of the record's log, as the entries that it names stand now."""

    present: list[Entry]
    removed: list[str]
    position: int


class Snapshot(Frozen):
    """The documents that an audience may see."""

    sha256: str
    documents: int
    embedders: frozenset[str]


class VectorIndex(Protocol):
    """Only nominates entries: they are scored exactly afterwards, so its approximations do not move a verdict."""

    description: str

    def contents(self) -> dict[str, bool]:
        """Every entry's key, and whether it is public."""

    def upsert(self, entries: Sequence[Entry]) -> None: ...

    def remove(self, keys: Collection[str]) -> None: ...

    def nearest(self, vector: Floats, count: int, audience: Audience) -> list[str]: ...

    def clear(self) -> None: ...
