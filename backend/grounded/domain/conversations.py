"""Conversations, and the turns that every question leaves, whether or not it is part of one."""

from collections.abc import Sequence
from datetime import datetime
from typing import Protocol

from grounded.domain.answers import Answer
from grounded.domain.gaps import Refusal
from grounded.domain.handoffs import HandoffStatus
from grounded.domain.values import Frozen, Page
from grounded.domain.verdicts import Confidence, Reason, Request, Verdict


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


class AnsweredTurn(Turn):
    answer: Answer
    reply: str | None
    """What the operator last copied."""
    handoff_status: HandoffStatus | None
    """Null unless it was handed off."""


class Transcript(Conversation):
    turns: tuple[AnsweredTurn, ...]
    """Oldest first."""


class ConversationStore(Protocol):
    def start(self, conversation: Conversation) -> None: ...

    def conversation(self, conversation_id: str) -> Conversation | None: ...

    def search(
        self, words: Sequence[str], started_by: str | None, limit: int, cursor: str | None
    ) -> Page[Conversation]:
        """Those with a turn whose question or reply holds all the words, latest first."""

    def add_turn(self, turn: Turn, answer: Answer | None, refused: Sequence[Refusal]) -> None:
        """Only a turn in a conversation has an answer to keep. Raises `NotFoundError` if that has been erased."""

    def replace_answer(self, turn_id: str, answer: Answer) -> None:
        """Does nothing unless an answer is kept for the turn."""

    def set_reply(self, turn_id: str, text: str, *, edited: bool) -> None: ...

    def turn(self, turn_id: str) -> Turn | None: ...

    def latest_turns(self, conversation_id: str, count: int) -> list[Turn]:
        """Oldest first."""

    def answered_turns(self, conversation_id: str) -> list[AnsweredTurn]: ...
