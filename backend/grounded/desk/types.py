"""An answer, and the stream of events that every interface consumes to get it."""

from grounded.approvals import Proposal
from grounded.replies import DraftPart, Token, Wording
from grounded.verdict import Decision


class Meta(Decision):
    """All that is known before the first word."""

    proposals: tuple[Proposal, ...]
    draft: str
    """A reply to the customer, without labels or internal documents."""
    draft_parts: tuple[DraftPart, ...] = ()
    """The same draft in parts, each with its request."""
    draft_id: str | None = None
    """Names the draft that operators edit on the server; null outside a conversation."""
    turn_id: str | None
    """Names this question when it is handed off, confirmed or marked; null when it could not be kept."""
    audit_id: str | None


class Answer(Meta):
    answer: str | None
    """Text with [n] labels; null when no part is answered."""
    wording: Wording


Event = Meta | Token | Answer
"""One `Meta`, any number of `Token`s, then the `Answer`, whose text is the tokens joined."""
