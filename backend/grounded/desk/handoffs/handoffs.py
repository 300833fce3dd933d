"""Handing a question to the next person."""

from collections.abc import Sequence

from grounded.audit import AuditTrail
from grounded.core.callers import Caller
from grounded.core.errors import InvalidInputError, NotFoundError
from grounded.core.excerpts import excerpt
from grounded.core.values import Clock, Page
from grounded.desk.conversations.conversations import Conversations, mask_for
from grounded.desk.handoffs.store import HandoffStore
from grounded.desk.handoffs.types import Handoff, HandoffStatus
from grounded.desk.team import Team

ANNOUNCED_AT_ONCE = 20


class Handoffs:
    def __init__(
        self, store: HandoffStore, conversations: Conversations, team: Team, auditor: AuditTrail, clock: Clock
    ) -> None:
        self._store = store
        self._conversations = conversations
        self._team = team
        self._auditor = auditor
        self._clock = clock

    def hand_off(self, turn_id: str, note: str | None, caller: Caller, assignee: str | None = None) -> Handoff:
        """A message has one hand-off: handing it off again reopens it, and keeps what is not given anew."""
        self._team.require(assignee)
        turn = self._conversations.turn(turn_id, caller)
        before = self._store.get(turn.first_turn_id)
        note = note or (before.note if before else turn.handoff)
        if not note:
            raise InvalidInputError("Every request was answered, so write a note that says what is left to do.")
        handoff = Handoff(
            id=turn.first_turn_id,
            conversation_id=turn.conversation_id,
            title=excerpt(" ".join(turn.unanswered or [request.text for request in turn.requests])),
            note=mask_for(turn.conversation_id)(note),
            status="open",
            handed_off_by=caller.name,
            created_at=self._clock(),
            assignee=assignee or (before.assignee if before else None),
        )
        return self._keep("handoff_opened", handoff, caller)

    def keep_promise(self, conversation_id: str, requests: Sequence[str], caller: Caller) -> None:
        """A reply that promises a later answer leaves a hand-off, so that the promise is on somebody's list."""
        turn = self._conversations.turn_asking(conversation_id, requests) if requests else None
        if turn and not self._store.get(turn.first_turn_id):
            promised = "\n".join(f"Promised: an answer to “{excerpt(request)}”" for request in requests)
            self.hand_off(turn.id, f"{promised}\n{turn.handoff or ''}".strip(), caller)

    def get(self, handoff_id: str) -> Handoff:
        if handoff := self._store.get(handoff_id):
            return handoff
        raise NotFoundError("There is no such hand-off. Its conversation may have been erased.")

    def assign(self, handoff_id: str, assignee: str | None, caller: Caller) -> Handoff:
        self._team.require(assignee)
        handoff = self.get(handoff_id)
        if handoff.assignee == assignee:
            return handoff
        # Whoever takes it themselves needs no notice.
        announced = handoff.announced and assignee in (None, caller.name)
        return self._keep(
            "handoff_assigned", handoff.model_copy(update={"assignee": assignee, "announced": announced}), caller
        )

    def set_status(self, handoff_id: str, status: HandoffStatus, caller: Caller) -> Handoff:
        handoff = self.get(handoff_id)
        if handoff.status == status:
            return handoff
        done_by, done_at = (caller.name, self._clock()) if status == "done" else (None, None)
        changed = handoff.model_copy(update={"status": status, "done_by": done_by, "done_at": done_at})
        return self._keep("handoff_closed" if status == "done" else "handoff_reopened", changed, caller)

    def page(self, status: HandoffStatus | None, limit: int, cursor: str | None) -> Page[Handoff]:
        return self._store.page(status, limit, cursor)

    def count_open(self) -> int:
        return self._store.count_open()

    def unannounced(self) -> tuple[Handoff, ...]:
        return self._store.unannounced(ANNOUNCED_AT_ONCE)

    def mark_announced(self, handoff: Handoff) -> None:
        self._store.mark_announced(handoff)

    def _keep(self, event_type: str, handoff: Handoff, caller: Caller) -> Handoff:
        with self._auditor.transaction():
            self._store.put(handoff)
            details = {"handoff_id": handoff.id, "note": handoff.note, "assignee": handoff.assignee}
            self._auditor.record(event_type, caller, details, conversation_id=handoff.conversation_id)
        return handoff
