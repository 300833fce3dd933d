"""What a search finds, and the spans of it that an answer rests on."""

from datetime import datetime
from enum import StrEnum

from grounded.domain.documents import Chunk
from grounded.domain.values import Frozen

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


class StoredChunk(Chunk, Origin):
    def cite(self, first: int = 0, last: int | None = None) -> Citation:
        """Cites `text[first:last]`."""
        quote = self.text[first:last]
        return Citation(
            **self.model_dump(include={*Origin.model_fields, "heading", "columns", "page"}),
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
