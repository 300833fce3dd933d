"""Keeps every question that is asked, and the conversations that some of them make up."""

from collections.abc import Callable
from uuid import uuid4

from grounded.audit import AuditTrail, Erasure
from grounded.core.callers import Caller, Role
from grounded.core.errors import ForbiddenError, NotFoundError
from grounded.core.excerpts import excerpt
from grounded.core.redaction.masks import mask_private, mask_secrets
from grounded.core.values import Clock, Page
from grounded.desk.conversations.store import ConversationStore
from grounded.desk.conversations.types import Conversation, Transcript, Turn
from grounded.desk.gaps.refusals import refusals_in
from grounded.desk.types import Answer
from grounded.messages import Request
from grounded.replies import Wording
from grounded.verdict import Decision, Question, Verdict

TURNS_REMEMBERED = 4
REQUEST_CHARACTERS = 1000
MAX_SEARCH_WORDS = 20
UNFINISHED = Wording(by="quote", notice="The answer was stopped before its wording was finished.")


class Conversations:
    """Operators share all conversations, since they take over each other's work. A viewer sees only their own."""

    def __init__(self, store: ConversationStore, erasure: Erasure, auditor: AuditTrail, clock: Clock) -> None:
        self._store = store
        self._erasure = erasure
        self._auditor = auditor
        self._clock = clock

    def start(self, caller: Caller) -> Conversation:
        started = Conversation(id=uuid4().hex, title="", started_by=caller.name, updated_at=self._clock())
        self._store.start(started)
        return started

    def search(self, query: str, caller: Caller, limit: int, cursor: str | None) -> Page[Conversation]:
        started_by = None if caller.role.includes(Role.OPERATOR) else caller.name
        return self._store.search(query.split()[:MAX_SEARCH_WORDS], started_by, limit, cursor)

    def transcript(self, conversation_id: str, caller: Caller) -> Transcript:
        conversation = self._conversation(conversation_id, caller)
        return Transcript(**dict(conversation), turns=tuple(self._store.answered_turns(conversation_id)))

    def erase(self, conversation_id: str, caller: Caller) -> None:
        conversation = self._conversation(conversation_id, caller)
        if conversation.started_by != caller.name and not caller.role.includes(Role.ADMIN):
            raise ForbiddenError(f"{conversation.started_by} started this conversation. An admin can erase it.")
        self._erasure.erase_conversation(conversation_id, caller)

    def earlier(self, conversation_id: str, caller: Caller) -> list[str]:
        """What the latest turns asked, oldest first."""
        self._conversation(conversation_id, caller)
        turns = self._store.latest_turns(conversation_id, TURNS_REMEMBERED)
        return [" ".join(request.text for request in turn.requests) for turn in turns]

    def keep(self, question: Question, decision: Decision, draft: str, caller: Caller) -> str:
        """Returns the id of the new turn. It is kept before any wording, so a stopped answer is not lost."""
        mask = mask_for(question.conversation_id)
        requests = [
            Request(text=_kept(mask(part.question)), context=_kept(mask(part.context))) for part in decision.parts
        ]
        verdicts = zip(requests, decision.parts, strict=True)
        turn = Turn(
            id=uuid4().hex,
            conversation_id=question.conversation_id,
            requests=tuple(requests),
            unanswered=tuple(request.text for request, part in verdicts if part.verdict is not Verdict.ANSWERED),
            verdict=decision.verdict,
            reason=decision.reason,
            confidence=decision.confidence,
            handoff=decision.handoff and mask(decision.handoff),
            asked_by=caller.name,
            created_at=self._clock(),
        )
        answer = None if turn.conversation_id is None else _unfinished(decision, draft, turn)
        self._store.add_turn(turn, answer, refusals_in(decision, turn.id, question.audience))
        return turn.id

    def finish(self, turn_id: str, answer: Answer) -> None:
        self._store.replace_answer(turn_id, _without_secrets(answer))

    def turn(self, turn_id: str, caller: Caller) -> Turn:
        turn = self._store.turn(turn_id)
        if turn is None or not _may_see(caller, turn.asked_by):
            raise NotFoundError("There is no such turn. Its conversation may have been erased.")
        return turn

    def keep_reply(self, turn_id: str, text: str, caller: Caller, *, edited: bool) -> None:
        turn = self.turn(turn_id, caller)
        self._store.set_reply(turn_id, mask_secrets(text), edited=edited)
        details = {"turn_id": turn_id, "edited": edited}
        self._auditor.record("reply_copied", caller, details, conversation_id=turn.conversation_id)

    def _conversation(self, conversation_id: str, caller: Caller) -> Conversation:
        conversation = self._store.conversation(conversation_id)
        if conversation is None or not _may_see(caller, conversation.started_by):
            raise NotFoundError("There is no such conversation. It may have been erased.")
        return conversation


def _unfinished(decision: Decision, draft: str, turn: Turn) -> Answer:
    answer = Answer(
        **dict(decision), proposals=(), draft=draft, turn_id=turn.id, audit_id=None, answer=None, wording=UNFINISHED
    )
    return _without_secrets(answer)


def mask_for(conversation_id: str | None) -> Callable[[str], str]:
    """Personal details are kept only where they can be erased."""
    return mask_private if conversation_id is None else mask_secrets


def _kept(text: str) -> str:
    return excerpt(text, REQUEST_CHARACTERS)


def _may_see(caller: Caller, owner: str) -> bool:
    return caller.name == owner or caller.role.includes(Role.OPERATOR)


def _without_secrets(answer: Answer) -> Answer:
    """Only the question as pasted can hold one: the decision is made on masked text."""
    return answer.model_copy(update={"question": mask_secrets(answer.question)})
