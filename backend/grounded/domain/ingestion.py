"""How files become documents: what a source offers, what is stored of it, and the ports on either side."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Protocol

from grounded.domain.documents import (
    Chunk,
    Document,
    DocumentFilter,
    DocumentPage,
    DocumentWithText,
    Extract,
    FileReport,
    Source,
    SourceSummary,
)
from grounded.domain.errors import InvalidInputError
from grounded.domain.evidence import Audience

if TYPE_CHECKING:  # It brings NumPy, which a parser's process has no need to wait for.
    from grounded.domain.indexes import Entry

LARGEST_FILE = 100 * 2**20
MOST_UPLOADS = 500


class UnreadableError(InvalidInputError):
    """The fault is in the file, so reading it again would change nothing."""


class UnreachedError(UnreadableError):
    """The fault may pass, so the next sync tries again."""


def kept_despite(failure: str, chunks: int) -> str:
    return f"{failure} The last good version is still in use." if chunks else failure


@dataclass(frozen=True)
class Content:
    data: bytes
    stamp: str | None = None
    """Changes whenever the data does, and is cheaper to get."""
    suffix: str | None = None
    """The format, where the name does not tell it."""


@dataclass(frozen=True)
class Offer:
    """A file that a source holds."""

    filename: str
    fetch: Callable[[str | None], Content | None]
    """Takes the stamp of the stored version, and gives None if the file still has it."""
    size: int = 1
    url: str | None = None


@dataclass(frozen=True)
class Listing:
    offers: Sequence[Offer]
    passed_over: Sequence[FileReport] = ()
    replaces: Callable[[str], bool] | None = None
    """Whether a stored document of this name is gone, if it is not offered."""
    identity: str | None = None
    """Of a folder: differs when another directory stands at its path, as when a drive is unmounted."""


class Finder(Protocol):
    def listing(self, source: Source) -> Listing:
        """What a folder, a site or the samples hold now. Raises if the source cannot be reached."""

    def name_of(self, path: str) -> str:
        """The name under which an upload is stored."""

    def unpacked(self, files: Mapping[str, bytes]) -> Listing:
        """The files under safe names, with each archive's members in its place."""


class FileReader(Protocol):
    def read(self, filename: str, content: Content, on_progress: Callable[[int, int], None]) -> Extract:
        """Reports pages done and pages in all at least twice a second; an exception from there ends the reading."""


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
    """Stands for all but the file that shapes its document: the readers, the embedder and the source's address."""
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


@dataclass(frozen=True)
class Failure:
    filename: str
    cause: str
    stamp: str | None
    recipe: str


class DocumentWriter(Protocol):
    """One transaction on one source."""

    def add_entries(self, fresh: Collection["Entry"], reused: Collection["Entry"]) -> None:
        """A reused entry is written only if another writer has dropped it since it was read."""

    def store(self, version: Version, leaving: Collection[str] = ()) -> FileReport:
        """`leaving` holds the ids of documents about to be removed, of which nothing is a duplicate."""

    def store_again(self, version: Version) -> FileReport:
        """Replaces the chunks of a document, unless it has changed or gone since it was read."""

    def note_failure(self, failure: Failure) -> FileReport:
        """Keeps the last good version, if there is one."""

    def restamp(self, filename: str, stamp: str | None) -> None: ...

    def is_awaited(self, job_id: str, filename: str) -> bool:
        """Whether the job's upload of this file, or of the archive around it, is still the last word on it."""


class DocumentStore(Protocol):
    def writing(self, source: Source, embedder: str, now: datetime) -> AbstractContextManager[DocumentWriter]: ...

    def remove(self, document_ids: Collection[str]) -> list[FileReport]: ...

    def seen(self, source: Source, filenames: Collection[str] | None = None) -> dict[str, Seen]: ...

    def entries(self, keys: Iterable[str]) -> list["Entry"]: ...

    def page(self, wanted: DocumentFilter, limit: int, cursor: str | None) -> DocumentPage: ...

    def visible(self, audience: Audience) -> list[Document]: ...

    def named(self, name: str, audience: Audience) -> list[DocumentWithText]:
        """The document with this id, or else two at most with this filename."""

    def headings(self, document_ids: Collection[str]) -> dict[str, list[str]]: ...

    def embedders(self) -> dict[str, str]:
        """The embedder of each document that has chunks, by id."""

    def version(self, document_id: str) -> tuple[Source, Version] | None:
        """Without its chunks."""


class SourceStore(Protocol):
    def all(self) -> list[SourceSummary]: ...

    def get(self, source_id: str) -> Source | None: ...

    def put(self, source: Source) -> None: ...

    def mark_synced(self, source: Source, now: datetime) -> None: ...

    def note_identity(self, source: Source, identity: str | None) -> None:
        """Stores the source too, if it is new."""

    def forget(self, source: Source) -> None:
        """Only if it has no documents."""
