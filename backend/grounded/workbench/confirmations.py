"""Remembering that a passage answers a question."""

from grounded.domain.audit import Auditor
from grounded.domain.callers import Caller
from grounded.domain.confirmations import Confirmation, ConfirmationStore
from grounded.domain.errors import InvalidInputError, NotFoundError
from grounded.domain.values import Clock, Page, id_of
from grounded.verdict.intent import is_destructive
from grounded.verdict.words import subject_words
from grounded.workbench.conversations import Conversations
from grounded.workbench.index import Index
from grounded.workbench.passages import current_passage
from grounded.workbench.refusals import reusable


class Confirmations:
    def __init__(
        self, store: ConfirmationStore, index: Index, conversations: Conversations, auditor: Auditor, clock: Clock
    ) -> None:
        self._store = store
        self._index = index
        self._conversations = conversations
        self._auditor = auditor
        self._clock = clock

    def confirm(self, question: str, chunk_id: str, turn_id: str | None, caller: Caller) -> Confirmation:
        """One that is made in a conversation holds its words, and so is erased with it."""
        turn = None if turn_id is None else self._conversations.turn(turn_id, caller)
        question = reusable(question, turn)
        if not subject_words(question):
            raise InvalidInputError("Say in the question what it is about, so that it can be recognised again.")
        if is_destructive(question):
            raise InvalidInputError("A request to destroy something always goes to a person. Confirm a how-to instead.")
        chunk = current_passage(self._index, chunk_id)
        confirmation = Confirmation(
            id=id_of(question.casefold(), chunk_id),
            question=question,
            chunk_id=chunk_id,
            document_id=chunk.document_id,
            filename=chunk.filename,
            passage=chunk.text,
            confirmed_by=caller.name,
            conversation_id=turn.conversation_id if turn else None,
            created_at=self._clock(),
        )
        self._store.put(confirmation)
        self._audit("confirmation_added", confirmation, caller)
        return confirmation

    def withdraw(self, confirmation_id: str, caller: Caller) -> None:
        confirmation = self._store.remove(confirmation_id)
        if confirmation is None:
            raise NotFoundError("There is no such confirmation. It may have been withdrawn already.")
        self._audit("confirmation_withdrawn", confirmation, caller)

    def page(self, author: str | None, limit: int, cursor: str | None) -> Page[Confirmation]:
        return self._store.page(author, limit, cursor)

    def _audit(self, event_type: str, confirmation: Confirmation, caller: Caller) -> None:
        details = confirmation.model_dump(include={"question", "chunk_id", "filename", "confirmed_by"})
        self._auditor.record(event_type, caller, details, conversation_id=confirmation.conversation_id)
