"""What the indexes read from the record, and the port of the vector index.

The indexes hold *entries*. An entry is one searched text under one embedder, however many chunks share it, so a twin
document is embedded once, is found once and outlives the other.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from grounded.domain.evidence import Audience, StoredChunk
from grounded.domain.health import Dependency
from grounded.domain.models import Floats
from grounded.domain.values import Frozen, id_of

NO_EMBEDDER = "none"


def entry_key(embedder_name: str, searched_text: str) -> str:
    return id_of(embedder_name, searched_text)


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


class EntryStore(Protocol):
    def position(self) -> int:
        """The end of the log."""

    def changes(self, after: int) -> Iterator[Changes]: ...

    def snapshot(self, audience: Audience) -> Snapshot: ...

    def contents(self) -> dict[str, bool]:
        """Every entry's key, and whether it is public."""

    def entries(self, keys: Collection[str]) -> list[Entry]:
        """Those of the entries that still exist."""

    def resolve(self, keys: Sequence[str], audience: Audience) -> dict[str, StoredChunk]:
        """One chunk for each entry that the audience can still see, unless an earlier key gave the same text."""

    def chunk(self, chunk_id: str) -> StoredChunk | None: ...

    def following(self, chunk: StoredChunk, count: int) -> Sequence[StoredChunk]:
        """The next chunks of the same document."""


class VectorIndex(Protocol):
    """Only nominates entries: they are scored exactly afterwards, so its approximations do not move a verdict."""

    def contents(self) -> dict[str, bool]:
        """Every entry's key, and whether it is public."""

    def upsert(self, entries: Sequence[Entry]) -> None: ...

    def remove(self, keys: Collection[str]) -> None: ...

    def nearest(self, vector: Floats, count: int, audience: Audience) -> list[str]: ...

    def clear(self) -> None: ...

    def health(self) -> Dependency: ...
