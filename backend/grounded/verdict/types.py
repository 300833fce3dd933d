"""A question, and the decision that the documents give on it."""

from enum import StrEnum
from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from grounded.core.values import Frozen
from grounded.knowledge import Audience, Check, Citation, Passage
from grounded.messages import Request, Sentence

Strictness = Literal["strict", "balanced", "lenient"]


class Verdict(StrEnum):
    ANSWERED = "ANSWERED"
    REFUSED = "REFUSED"
    CANNOT_CONCLUDE = "CANNOT_CONCLUDE"


class Reason(StrEnum):
    GROUNDED = "grounded"
    CONFIRMED = "confirmed"
    NO_MATCH = "no_match"
    LOW_CONFIDENCE = "low_confidence"
    UNKNOWN_IDENTIFIER = "unknown_identifier"
    PARTLY_COVERED = "partly_covered"
    CONFLICTING_SOURCES = "conflicting_sources"
    DESTRUCTIVE_REQUEST = "destructive_request"
    UNSUPPORTED_LANGUAGE = "unsupported_language"
    NOTHING_ASKED = "nothing_asked"
    EMPTY_KNOWLEDGE_BASE = "empty_knowledge_base"
    SEARCH_FAILED = "search_failed"

    @property
    def verdict(self) -> Verdict:
        if self in (Reason.GROUNDED, Reason.CONFIRMED):
            return Verdict.ANSWERED
        if self in (Reason.EMPTY_KNOWLEDGE_BASE, Reason.SEARCH_FAILED):
            return Verdict.CANNOT_CONCLUDE
        return Verdict.REFUSED


class Question(Frozen):
    """A message as it was pasted, with the choices of whoever asks."""

    text: str
    requests: tuple[str, ...] = ()
    """The operator's correction of what the message asks; empty to have it worked out."""
    conversation_id: str | None = None
    audience: Audience = Audience.TEAM
    rerank: bool | None = None
    strictness: Strictness | None = None
    quote_only: bool = False


class Confidence(Frozen):
    label: Literal["high", "medium", "low", "none"]
    """`high` when answered; `medium` for a refusal whose first lead is likely to hold the answer."""
    score: float = Field(ge=0, le=1)
    explanation: str
    calibrated: bool = True


class Outcome(Frozen):
    """A verdict with its grounds. The three verdicts cannot be built without them."""

    verdict: Verdict
    reason: Reason
    because: str
    citations: tuple[Citation, ...] = ()
    closest: tuple[Passage, ...] = ()
    """Leads for a person, from different documents, when something is refused."""
    conflict: tuple[Citation, ...] = ()
    """The quotes that disagree, when the reason is `conflicting_sources`."""
    retrieved: tuple[Passage, ...] = ()
    confidence: Confidence
    checked: tuple[Check, ...] = ()

    @model_validator(mode="after")
    def _has_grounds(self) -> Self:
        if self.verdict is not self.reason.verdict:
            raise ValueError(f"{self.reason} is no reason for {self.verdict}")
        if self.verdict is Verdict.ANSWERED and not self.citations:
            raise ValueError("an answer needs a citation")
        if self.verdict is Verdict.REFUSED and not any(check.ran for check in self.checked):
            raise ValueError("a refusal needs a search that ran")
        return self


class Ruling(Outcome):
    """The outcome of one request."""

    request: Request
    likely: tuple[Citation, ...] = ()
    missing_terms: tuple[str, ...] = ()
    """Words of the request that the best passage lacks."""
    confirmed_by: str | None = None
    signals: dict[str, float] = Field(default_factory=dict)
    thresholds: dict[str, float] = Field(default_factory=dict)
    """The gate's weights and thresholds."""
    models: dict[str, str] = Field(default_factory=dict)
    """The models that were used, by role."""


class Part(Frozen):
    question: str
    context: str = ""
    """What the request was read together with: the subject, the story, a log, earlier turns."""
    leans: bool = False
    """Whether it cannot be understood without that."""
    verdict: Verdict
    reason: Reason
    because: str
    citations: tuple[int, ...]
    confidence: Confidence
    missing_terms: tuple[str, ...] = ()
    leads: tuple[str, ...] = ()
    """The chunk ids of this request's leads, which are among `retrieved`."""
    likely: tuple[Citation, ...] = ()
    """For a refused request whose first lead probably answers, that lead's quotes. An operator may accept them."""
    confirmed_by: str | None = None


class Provenance(Frozen):
    """The inputs of a decision: the same ones give the same verdict."""

    kb_sha256: str
    question_sha256: str
    models: dict[str, str]
    thresholds: dict[str, float]
    signals: tuple[dict[str, float], ...]
    """One for each part."""
    confirmations_sha256: str | None = None
    earlier_sha256: str | None = None
    """Of what the conversation's earlier turns asked."""
    corrections_sha256: str | None = None
    """Of the requests as the operator corrected them."""
    audience: Audience | None = None


class Decision(Outcome):
    """The outcome of a whole message. It is `ANSWERED` only when every part is."""

    question: str
    masked_question: str | None = None
    """The message with its secrets masked, when it has any."""
    sentences: tuple[Sentence, ...] = ()
    """What became of each sentence of the masked message."""
    parts: tuple[Part, ...]
    escalation_recommended: bool
    handoff: str | None
    """A note for the next person, when something is not answered."""
    provenance: Provenance


class Precedent(NamedTuple):
    """The little of a confirmation that each question is compared with."""

    question: str
    chunk_id: str
    confirmed_by: str
