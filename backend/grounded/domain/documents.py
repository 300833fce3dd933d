"""Documents, their sources and their chunks."""

import re
from datetime import datetime
from typing import Literal

from pydantic import Field, computed_field

from grounded.domain.values import Frozen, Page, id_of

SourceKind = Literal["uploads", "samples", "folder", "site", "saved"]
DocumentStatus = Literal["ready", "loading", "failed"]
FileStatus = Literal["added", "updated", "unchanged", "duplicate", "removed", "skipped", "failed"]

_LINK = re.compile(r"\[([^\[\]]*)\]\((?:[^()\n]|\([^()\n]*\))*+\)")
_DECORATION = re.compile(r"\*\*|`+|(?:\| ?:?-{3,}:? ?)+\|?")


def without_markup(markdown: str) -> str:
    """Link targets and decoration say nothing to a model, and would use up its tokens."""
    return _DECORATION.sub("", _LINK.sub(r"\1", markdown))


class Source(Frozen):
    """Where documents come from. A document is its source and its path there."""

    kind: SourceKind
    location: str = ""
    internal: bool = False
    base_url: str | None = None
    """Where a folder's articles are published."""
    ignore: tuple[str, ...] = ()
    """Patterns in the form of `.gitignore`."""
    synced_at: datetime | None = None
    """When it was last read to the end."""
    identity: str | None = Field(default=None, exclude=True)
    """Which directory stood at a folder's path when it was last listed."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def id(self) -> str:
        return id_of(self.kind, self.location)

    def document_id(self, filename: str) -> str:
        return id_of(self.id, filename)


class SourceSummary(Source):
    documents: int
    problems: int
    """How many of its documents could not be read, wholly or in part."""


UPLOADS = Source(kind="uploads")
INTERNAL_UPLOADS = Source(kind="uploads", location="internal", internal=True)
SAMPLES = Source(kind="samples")
SAVED_ANSWERS = Source(kind="saved")


class Extract(Frozen):
    """What a reader makes of a file, whatever its format."""

    text: str
    """Plain Markdown in reading order. Citations point into it."""
    title: str | None = None
    url: str | None = None
    page_starts: tuple[int, ...] = ()
    """The offset at which each page begins, for a format that has pages."""
    warnings: tuple[str, ...] = ()


class Chunk(Frozen):
    """A slice of a document's text that is searched as one. It never crosses a page."""

    start: int
    end: int
    text: str
    heading: str
    """The title and the headings above the slice, joined by " > "."""
    columns: str = ""
    """The header row of the table, when the slice starts below it."""
    line: int
    page: int | None = None

    @property
    def searched_text(self) -> str:
        return without_markup("\n".join(part for part in (self.heading, self.columns, self.text) if part))


class Document(Frozen):
    id: str
    source_id: str
    filename: str
    title: str
    status: DocumentStatus
    message: str | None = None
    """Why it failed. On a ready document: what was left unread, or why a newer version was not taken."""
    chunks: int
    sha256: str
    url: str | None = None
    internal: bool = False
    updated_at: datetime


class DocumentWithText(Document):
    text: str


class DocumentPage(Page[Document]):
    total: int


class DocumentFilter(Frozen):
    words: str = ""
    """Each must be in the filename or the title."""
    source_id: str | None = None
    status: DocumentStatus | None = None
    problems: bool = False


class FileReport(Frozen):
    filename: str
    document_id: str | None = None
    status: FileStatus
    chunks: int = 0
    message: str | None = None


class IngestReport(Frozen):
    files: tuple[FileReport, ...]
