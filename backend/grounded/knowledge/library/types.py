"""What is stored of a file, and the jobs that load files. Any process can show or cancel a job while it runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from grounded.core.values import Frozen
from grounded.knowledge.types import Chunk, Extract


def kept_despite(failure: str, chunks: int) -> str:
    return f"{failure} The last good version is still in use." if chunks else failure


@dataclass(frozen=True)
class Seen:
    """What the last sync learned of a file."""

    document_id: str
    filename: str
    sha256: str
    chunks: int
    message: str | None
    stamp: str | None
    recipe: str
    """Stands for all but the file that shapes its document: the parsers, the embedder and the source's address."""
    failure: str | None


@dataclass(frozen=True)
class Version:
    """One reading of a file, ready to be stored."""

    filename: str
    sha256: str
    stamp: str | None
    recipe: str
    title: str
    url: str | None
    extract: Extract
    chunks: Sequence[tuple[str, Chunk]]
    """Each with the key of its entry."""
    original: bytes | None = None
    """The file itself, if its pages can be shown."""


@dataclass(frozen=True)
class Failure:
    filename: str
    cause: str
    stamp: str | None
    recipe: str


class Progress(Frozen):
    files_done: int = 0
    files_total: int = 0
    pages_done: int = 0
    pages_total: int = 0
    """Of the files opened so far."""
    chunks_done: int = 0
    chunks_total: int = 0
    """Of the files opened so far."""
    share_done: float = 0
    seconds_left: int | None = None
    filename: str | None = None


class Job(Frozen):
    id: str
    source_id: str | None
    """Null while all sources are reindexed."""
    label: str
    started_by: str
    started_at: datetime
    cancelled: bool = False
    progress: Progress = Progress()
