"""Handing a question to the next person."""

from grounded.audit import AuditTrail
from grounded.core.callers import Caller
from grounded.core.errors import InvalidInputError, NotFoundError
from grounded.core.excerpts import excerpt
from grounded.core.values import Clock, Page
from grounded.desk.conversations.conversations import Conversations, mask_for
from grounded.desk.handoffs.store import HandoffStore
from grounded.desk.handoffs.types import Handoff, HandoffStatus


class Handoffs:
    def __init__(self, store: HandoffStore, conversations: Conversations, auditor: AuditTrail, clock: Clock) -> None:
        self._store = store
        self._conversations = conversations
        self._auditor = auditor
        self._clock = clock

    def hand_off(self, turn_id: str, note: str | None, caller: Caller) -> Handoff:
        """A turn has one hand-off: handing it off again replaces the note and reopens it."""
        turn = self._conversations.turn(turn_id, caller)
        note = note or turn.handoff
        if not note:
            raise InvalidInputError("Every request was answered, so write a note that says what is left to do.")
        handoff = Handoff(
            id=turn_id,
            conversation_id=turn.conversation_id,
            title=excerpt(" ".join(turn.unanswered or [request.text for request in turn.requests])),
            note=mask_for(turn.conversation_id)(note),
            status="open",
            handed_off_by=caller.name,
            created_at=self._clock(),
        )
        return self._keep("handoff_opened", handoff, caller)

    def set_status(self, handoff_id: str, status: HandoffStatus, caller: Caller) -> Handoff:
        handoff = self._store.get(handoff_id)
        if handoff is None:
            raise NotFoundError("There is no such hand-off. Its conversation may have been erased.")
        if handoff.status == status:
            return handoff
        done_by, done_at = (caller.name, self._clock()) if status == "done" else (None, None)
        changed = handoff.model_copy(update={"status": status, "done_by": done_by, "done_at": done_at})
        return self._keep("handoff_closed" if status == "done" else "handoff_reopened", changed, caller)

    def page(self, status: HandoffStatus | None, limit: int, cursor: str | None) -> Page[Handoff]:
        return self._store.page(status, limit, cursor)

    def _keep(self, event_type: str, handoff: Handoff, caller: Caller) -> Handoff:
        self._store.put(handoff)
        details = {"handoff_id": handoff.id, "note": handoff.note}
        self._auditor.record(event_type, caller, details, conversation_id=handoff.conversation_id)
        return handoff
