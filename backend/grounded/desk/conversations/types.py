"""Conversations, and the turns that every question leaves, whether or not it is part of one."""

from datetime import datetime

from grounded.core.values import Frozen
from grounded.desk.handoffs.types import Handoff, HandoffStatus
from grounded.desk.types import Answer
from grounded.messages import Request
from grounded.verdict import Confidence, Reason, Verdict


class Conversation(Frozen):
    id: str
    title: str
    """The first request; empty until something is asked."""
    verdict: Verdict | None = None
    """That of the latest turn, as are the reason and the confidence."""
    reason: Reason | None = None
    confidence: Confidence | None = None
    started_by: str
    updated_at: datetime


class Turn(Frozen):
    """A question that was asked. Outside a conversation nobody can erase it, so its personal details are masked."""

    id: str
    conversation_id: str | None
    requests: tuple[Request, ...]
    unanswered: tuple[str, ...]
    verdict: Verdict
    reason: Reason
    confidence: Confidence
    handoff: str | None
    asked_by: str
    created_at: datetime
    first_turn_id: str
    """Its own id, or that of the turn whose message it asks again with corrected requests."""
    draft_id: str | None


class AnsweredTurn(Turn):
    answer: Answer
    reply: str | None
    """What the operator last copied."""
    handoff_status: HandoffStatus | None
    """Null unless it was handed off."""
    handed_off: Handoff | None


class Transcript(Conversation):
    turns: tuple[AnsweredTurn, ...]
    """Oldest first."""
