"""An answer, and the stream of events that every interface consumes to get it."""

from typing import Literal

from grounded.domain.proposals import Proposal
from grounded.domain.values import Frozen
from grounded.domain.verdicts import Decision


class DroppedSentence(Frozen):
    text: str
    reason: str


class Wording(Frozen):
    by: Literal["model", "quote", "mixed"]
    notice: str | None = None
    dropped: tuple[DroppedSentence, ...] = ()


class Meta(Decision):
    """All that is known before the first word."""

    proposals: tuple[Proposal, ...]
    draft: str
    """A reply to the customer, without labels or internal documents."""
    turn_id: str | None
    """Names this question when it is handed off, confirmed or marked; null when it could not be kept."""
    audit_id: str | None


class Answer(Meta):
    answer: str | None
    """Text with [n] labels; null when no part is answered."""
    wording: Wording


class Token(Frozen):
    text: str


Event = Meta | Token | Answer
"""One `Meta`, any number of `Token`s, then the `Answer`, whose text is the tokens joined."""
