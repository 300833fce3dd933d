"""Documents, their sources and chunks, what a search finds, and the spans that an answer rests on."""

import re
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal, Self

from pydantic import Field, computed_field, model_validator

from grounded.core.errors import InvalidInputError
from grounded.core.values import Frozen, Page, id_of

LARGEST_FILE = 100 * 2**20
MOST_UPLOADS = 500
UNCLEAR = "[unclear figure]"
"""Stands in a scan's text for a figure that OCR was not sure of."""

SourceKind = Literal["uploads", "samples", "folder", "site", "saved"]
DocumentStatus = Literal["ready", "loading", "failed"]
OmissionKind = Literal["hidden", "struck", "comment", "unpublished", "unclear", "unknown"]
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


class Omission(Frozen):
    """Something in a file that is no evidence, or could not be read."""

    kind: OmissionKind
    text: str


class Extract(Frozen):
    """What a parser makes of a file, whatever its format."""

    text: str
    """Plain Markdown in reading order. Citations point into it."""
    title: str | None = None
    url: str | None = None
    page_starts: tuple[int, ...] = ()
    """The offset at which each page begins, for a format that has pages."""
    scanned_pages: tuple[int, ...] = ()
    """The numbers of the pages that were read by OCR."""
    omissions: tuple[Omission, ...] = ()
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
    scanned: bool = False
    """Whether the text was read from a picture, by OCR."""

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


class Transcription(Frozen):
    """How a document's text relates to its file. For the team only, since it holds what the file hides."""

    omissions: tuple[Omission, ...]
    """The first 500."""
    page_starts: tuple[int, ...]
    scanned_pages: tuple[int, ...]
    shows_pages: bool
    """Whether its pages can be had as pictures."""


class MarkedPage(Frozen, ser_json_bytes="base64", val_json_bytes="base64"):
    png: bytes
    mark_top: float | None
    """Where the marked quote starts, as a share of the page's height."""


class DocumentPage(Page[Document]):
    total: int


class DocumentFilter(Frozen):
    words: str = ""
    """Each must be in the filename or the title."""
    source_id: str | None = None
    status: DocumentStatus | None = None
    problems: bool = False


class Namesake(Frozen):
    """An earlier upload that a new one may be meant to replace."""

    document_id: str
    filename: str
    internal: bool


class FileReport(Frozen):
    filename: str
    document_id: str | None = None
    status: FileStatus
    chunks: int = 0
    message: str | None = None
    namesakes: tuple[Namesake, ...] = ()
    public_copies: tuple[str, ...] = ()
    """Where the same content is both internal and public, the ids of the public documents."""


class IngestReport(Frozen):
    files: tuple[FileReport, ...]


MAX_RESULTS = 100


class Audience(StrEnum):
    """Decides which documents a search may see."""

    TEAM = "team"
    CUSTOMERS = "customers"


class Origin(Frozen):
    """The chunk and the document that some text comes from."""

    chunk_id: str
    document_id: str
    filename: str
    title: str
    url: str | None = None
    internal: bool = False
    updated_at: datetime


class Citation(Origin):
    """`quote` is exactly `document.text[start:end]`, counted in Unicode code points."""

    number: int = 0
    """The label in the answer's text, given once the parts of a message are put together."""
    heading: str
    columns: str = ""
    quote: str
    start: int
    end: int
    line: int
    page: int | None = None
    scanned: bool = False
    """Whether the quote was read from a picture, by OCR."""

    @property
    def is_unclear(self) -> bool:
        """Whether a figure in it could not be read, so that a person must look at the page."""
        return UNCLEAR in self.quote

    @model_validator(mode="after")
    def _fits_its_span(self) -> Self:
        if self.start < 0 or self.end - self.start != len(self.quote):
            raise ValueError(f"a quote of {len(self.quote)} characters is not the span {self.start}:{self.end}")
        return self


class StoredChunk(Chunk, Origin):
    def cite(self, first: int = 0, last: int | None = None) -> Citation:
        """Cites `text[first:last]`."""
        quote = self.text[first:last]
        return Citation(
            **self.model_dump(include={*Origin.model_fields, "heading", "columns", "page", "scanned"}),
            quote=quote,
            start=self.start + first,
            end=self.start + first + len(quote),
            line=self.line + self.text.count("\n", 0, first),
        )


class Passage(StoredChunk):
    vector_score: float
    """The cosine similarity, floored at 0."""
    bm25_score: float
    """BM25 over the most that the query could score."""
    combined_score: float
    rerank_score: float | None = None
    """The cross-encoder's relevance in 0..1; null when the passage was not reranked."""
    final_rank: int


class Check(Frozen):
    """One step of a search, so that "nothing found" can be told from "did not look"."""

    name: str
    ran: bool
    looked_in: int
    hits: int
    note: str | None = None
    """Why it did not run."""


class Findings(Frozen):
    passages: tuple[Passage, ...]
    """Best first."""
    checked: tuple[Check, ...]


class UnreadableError(InvalidInputError):
    """The fault is in the file, so reading it again would change nothing."""


class GoneError(UnreadableError):
    """The source says that the file was removed for good."""


class UnreachedError(UnreadableError):
    """The fault may pass, so the next sync tries again."""


@dataclass(frozen=True)
class Content:
    data: bytes
    stamp: str | None = None
    """Changes whenever the data does, and is cheaper to get."""
    suffix: str | None = None
    """The format, where the name does not tell it."""
