"""Marking an answer wrong."""

from grounded.audit import AuditTrail
from grounded.core.callers import Caller
from grounded.core.errors import NotFoundError
from grounded.core.redaction.masks import mask_private
from grounded.core.values import Clock, Page, id_of
from grounded.desk.conversations.conversations import Conversations
from grounded.desk.feedback.confirmations import Confirmations
from grounded.desk.feedback.store import MarkStore
from grounded.desk.feedback.types import Mark
from grounded.desk.gaps.refusals import reusable
from grounded.knowledge import Index, current_passage
from grounded.messages import Messages


class Marks:
    def __init__(
        self,
        store: MarkStore,
        messages: Messages,
        index: Index,
        conversations: Conversations,
        confirmations: Confirmations,
        auditor: AuditTrail,
        clock: Clock,
    ) -> None:
        self._store = store
        self._messages = messages
        self._index = index
        self._conversations = conversations
        self._confirmations = confirmations
        self._auditor = auditor
        self._clock = clock

    def mark(self, turn_id: str, question: str, right_chunk_id: str | None, note: str, caller: Caller) -> Mark:
        """A request has one mark: marking it again replaces the first. It withdraws a confirmation that it denies."""
        turn = self._conversations.turn(turn_id, caller)
        question = reusable(question, turn, self._messages)
        mark = Mark(
            id=id_of(turn_id, question),
            turn_id=turn_id,
            conversation_id=turn.conversation_id,
            question=question,
            right_filename=current_passage(self._index, right_chunk_id).filename if right_chunk_id else None,
            note=mask_private(note),
            marked_by=caller.name,
            created_at=self._clock(),
        )
        denied = self._confirmations.answering(question, right_chunk_id)
        with self._auditor.transaction():
            self._store.put(mark)
            self._audit("mark_added", mark, caller)
            for confirmation_id in denied:
                self._confirmations.withdraw(confirmation_id, caller)
        return mark

    def withdraw(self, mark_id: str, caller: Caller) -> None:
        with self._auditor.transaction():
            mark = self._store.remove(mark_id)
            if mark is None:
                raise NotFoundError("There is no such mark. It may have been withdrawn already.")
            self._audit("mark_withdrawn", mark, caller)

    def page(self, limit: int, cursor: str | None) -> Page[Mark]:
        return self._store.page(limit, cursor)

    def _audit(self, event_type: str, mark: Mark, caller: Caller) -> None:
        details = mark.model_dump(include={"turn_id", "question", "right_filename", "note"})
        self._auditor.record(event_type, caller, details, conversation_id=mark.conversation_id)
