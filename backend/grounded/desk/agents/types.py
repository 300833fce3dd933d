"""What agents and voice assistants are given. Nothing here holds a time or an id of a call, so it repeats exactly."""

from datetime import datetime
from typing import Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from grounded.core.values import Frozen
from grounded.knowledge import Check, Citation, Passage
from grounded.replies import Wording
from grounded.verdict import Confidence, Part, Provenance, Reason, Verdict


class UndatedCitation(Citation):
    updated_at: SkipJsonSchema[datetime] = Field(exclude=True)


class UndatedPassage(Passage):
    updated_at: SkipJsonSchema[datetime] = Field(exclude=True)


class AgentPart(Part):
    """A likely answer is for a person to accept, so an agent is not shown one."""

    likely: SkipJsonSchema[tuple[Citation, ...]] = Field(default=(), exclude=True)


class Speech(Frozen):
    verdict: Verdict
    spoken: str
    """One sentence, to be read aloud word for word."""


class _Judged(Frozen):
    question: str
    verdict: Verdict
    reason: Reason
    because: str
    parts: tuple[AgentPart, ...]
    confidence: Confidence
    closest: tuple[UndatedPassage, ...]
    """Leads for a person. They did not pass as an answer."""
    provenance: Provenance


class _Cited(_Judged):
    answer: str | None
    citations: tuple[UndatedCitation, ...]
    handoff: str | None


class SpokenAnswer(_Cited):
    conflict: tuple[UndatedCitation, ...]
    escalation_recommended: bool
    wording: Wording
    checked: tuple[Check, ...]
    spoken: str


class Resolution(_Cited):
    outcome: Literal["resolved", "escalated", "nothing_asked"]


class SearchedDocument(Frozen):
    filename: str
    title: str
    lines: int
    matching_lines: int
    """How many lines hold a word of the question."""


class SearchTrail(_Judged):
    checked: tuple[Check, ...]
    documents_searched: int = 0
    documents: tuple[SearchedDocument, ...] = ()
    """All of a small collection; the best of a large one."""
    failed: tuple[str, ...] = ()
    """For each request that was refused, the term or threshold that it failed on."""


class Lookup(Frozen):
    """A result that carries no verdict unless it could not be had."""

    verdict: Literal[Verdict.CANNOT_CONCLUDE] | None = Field(default=None, exclude_if=lambda value: value is None)
    because: str | None = Field(default=None, exclude_if=lambda value: value is None)


class Evidence(Lookup):
    passages: tuple[UndatedPassage, ...] = ()
    checked: tuple[Check, ...] = ()


class SourceDocument(Frozen):
    id: str
    filename: str
    title: str
    chunks: int
    url: str | None
    message: str | None
    """What could not be read, and what to do about it."""


class Sources(Lookup):
    loaded: tuple[SourceDocument, ...] = ()
    failed: tuple[SourceDocument, ...] = ()


class Topic(Frozen):
    id: str
    filename: str
    title: str
    headings: tuple[str, ...]


class Topics(Lookup):
    documents: tuple[Topic, ...] = ()
