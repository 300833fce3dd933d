"""Remembering that a passage answers a question."""

from grounded.audit import AuditTrail
from grounded.core.callers import Caller
from grounded.core.english.words import content_words
from grounded.core.errors import InvalidInputError, NotFoundError
from grounded.core.values import Clock, Page, id_of
from grounded.desk.conversations.conversations import Conversations
from grounded.desk.feedback.store import ConfirmationStore
from grounded.desk.feedback.types import Confirmation
from grounded.desk.gaps.refusals import reusable
from grounded.knowledge import Audience, Index, current_passage
from grounded.messages import Messages
from grounded.verdict import Meaning, answering


class Confirmations:
    def __init__(
        self,
        store: ConfirmationStore,
        messages: Messages,
        meaning: Meaning,
        index: Index,
        conversations: Conversations,
        auditor: AuditTrail,
        clock: Clock,
    ) -> None:
        self._store = store
        self._messages = messages
        self._meaning = meaning
        self._index = index
        self._conversations = conversations
        self._auditor = auditor
        self._clock = clock

    def confirm(self, question: str, chunk_id: str, turn_id: str | None, caller: Caller) -> Confirmation:
        """One that is made in a conversation holds its words, and so is erased with it."""
        turn = None if turn_id is None else self._conversations.turn(turn_id, caller)
        question = reusable(question, turn, self._messages)
        requests = self._messages.read(question).requests
        if not content_words(question) or requests[0].kind == "nothing" or requests[0].leans:
            raise InvalidInputError("Say in the question what it is about, so that it can be recognised again.")
        if any(request.kind == "order" for request in requests):
            raise InvalidInputError("A request to destroy something always goes to a person. Confirm a how-to instead.")
        chunk = current_passage(self._index, chunk_id)
        confirmation = Confirmation(
            id=_id_of(question, chunk_id),
            question=question,
            chunk_id=chunk_id,
            document_id=chunk.document_id,
            filename=chunk.filename,
            passage=chunk.text,
            confirmed_by=caller.name,
            conversation_id=turn.conversation_id if turn else None,
            created_at=self._clock(),
        )
        with self._auditor.transaction():
            self._store.put(confirmation)
            self._audit("confirmation_added", confirmation, caller)
        return confirmation

    def withdraw(self, confirmation_id: str, caller: Caller) -> None:
        with self._auditor.transaction():
            confirmation = self._store.remove(confirmation_id)
            if confirmation is None:
                raise NotFoundError("There is no such confirmation. It may have been withdrawn already.")
            self._audit("confirmation_withdrawn", confirmation, caller)

    def answering(self, question: str, besides_chunk_id: str | None) -> list[str]:
        """The ids of those that answer the question, or would if the others were gone."""
        others = (each for each in self._store.precedents(Audience.TEAM) if each.chunk_id != besides_chunk_id)
        return [_id_of(each.question, each.chunk_id) for each in others if answering(question, [each], self._meaning)]

    def page(self, author: str | None, limit: int, cursor: str | None) -> Page[Confirmation]:
        return self._store.page(author, limit, cursor)

    def _audit(self, event_type: str, confirmation: Confirmation, caller: Caller) -> None:
        details = confirmation.model_dump(include={"question", "chunk_id", "filename", "confirmed_by"})
        self._auditor.record(event_type, caller, details, conversation_id=confirmation.conversation_id)


def _id_of(question: str, chunk_id: str) -> str:
    return id_of(question.casefold(), chunk_id)
