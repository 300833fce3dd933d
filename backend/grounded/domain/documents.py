"""Documents, their chunks, and the port that stores them."""

import re
from datetime import datetime
from typing import Literal

from grounded.domain.values import Frozen, id_of

SourceKind = Literal["uploads", "samples", "folder", "site", "saved"]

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

    @property
    def id(self) -> str:
        return id_of(self.kind, self.location)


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
    status: Literal["ready", "loading", "failed"]
    message: str | None = None
    chunks: int
    sha256: str
    url: str | None = None
    internal: bool = False
    updated_at: datetime


class DocumentWithText(Document):
    text: str


class FileReport(Frozen):
    filename: str
    document_id: str | None = None
    status: Literal["added", "updated", "unchanged", "duplicate", "removed", "skipped", "failed"]
    chunks: int = 0
    message: str | None = None


class IngestReport(Frozen):
    files: tuple[FileReport, ...]
