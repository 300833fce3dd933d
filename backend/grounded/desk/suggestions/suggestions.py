"""From a team's solved tickets to saved answers. Nothing answers until an operator has accepted it."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from time import monotonic

from grounded.audit import SUGGESTIONS_CLEARED, AuditTrail, Erasure
from grounded.core.batches import batched
from grounded.core.callers import Caller
from grounded.core.errors import NotFoundError
from grounded.core.redaction.masks import mask_private
from grounded.core.values import Clock
from grounded.desk.history.types import Export, PastTicket
from grounded.desk.suggestions.general import gist_of
from grounded.desk.suggestions.reading import GroupReading
from grounded.desk.suggestions.sorting import Sorting
from grounded.desk.suggestions.store import LISTED, SuggestionStore
from grounded.desk.suggestions.types import (
    Backlog,
    ImportedFile,
    ListedStatus,
    SolvedTicket,
    Suggestion,
    SuggestionPage,
)
from grounded.knowledge import FileReport
from grounded.replies import Replies, WrittenAnswer

STORED_AT_ONCE = 500
REPLIES_WEIGHED = 3
WORKING_SECONDS = 4.0
NO_REPLIES = "No column was recognised as the team’s reply. Zendesk’s CSV export has none: use its JSON export."


@dataclass(frozen=True)
class Suggestions:
    store: SuggestionStore
    sorting: Sorting
    reading: GroupReading
    replies: Replies
    erasure: Erasure
    auditor: AuditTrail
    clock: Clock
    give_way: Callable[[], None]
    _working: threading.Lock = field(default_factory=threading.Lock)

    def take(self, export: Export, caller: Caller) -> ImportedFile:
        """Only stores the tickets. They are sorted and read afterwards, by whichever process gets to them."""
        solved = {key: ticket for key, ticket in export.tickets.items() if ticket.replies and ticket.is_solved}
        known = self.store.known(solved)
        new = [self._solved(key, ticket) for key, ticket in solved.items() if key not in known]
        lacks_replies = export.tickets and not any(ticket.replies for ticket in export.tickets.values())
        macros = sum(ticket.is_macro for ticket in new)
        unfit = NO_REPLIES if export.columns else "It holds no replies."
        report = ImportedFile(
            **dict(export.summary(unfit if lacks_replies else None)),
            tickets=len(new) - macros,
            macros=macros,
            known=len(known),
            unanswered=len(export.tickets) - len(solved),
        )
        for some in batched(new, STORED_AT_ONCE):
            with self.auditor.transaction():
                self.store.add(some)
                self.auditor.record("history_imported", caller, {"name": export.name, "records": len(some)})
        return report

    def catch_up(self) -> None:
        """Works for a few seconds on whatever is left, unless another thread is at it."""
        self._work(chain(self._new_work(), self.reading.checks()))

    def page(self, status: ListedStatus, limit: int, cursor: str | None) -> SuggestionPage:
        """While there is less than a page to review, it first works on what has come in."""
        if self.store.totals().get("waiting", 0) < limit:
            self._work(self._new_work())
        return SuggestionPage(**dict(self.store.page(status, limit, cursor)), **dict(self.backlog()))

    def backlog(self) -> Backlog:
        totals = self.store.totals()
        unusable = totals.get("unusable", 0)
        pending = self.store.count_ungrouped(self.sorting.likeness.space) + totals.get("unread", 0)
        return Backlog(totals={listed: totals.get(listed, 0) for listed in LISTED}, unusable=unusable, pending=pending)

    def accept(self, suggestion_id: str, question: str | None, answer: str | None, caller: Caller) -> FileReport:
        suggestion = self._listed(suggestion_id)
        written = WrittenAnswer(question=question or suggestion.question, reply=answer or suggestion.answer)
        saved = self.replies.save_as_shown(written, caller)
        edited = (written.question, written.reply) != (suggestion.question, suggestion.answer)
        with self.auditor.transaction():
            self.store.close(suggestion_id, "accepted")
            details = {"filename": saved.filename, "count": suggestion.count, "edited": edited}
            self.auditor.record("suggestion_accepted", caller, details)
        return saved

    def dismiss(self, suggestion_id: str, caller: Caller) -> None:
        with self.auditor.transaction():
            count = self._listed(suggestion_id).count
            self.store.dismiss(suggestion_id)
            self.auditor.record("suggestion_dismissed", caller, {"suggestion_id": suggestion_id, "count": count})

    def clear(self, caller: Caller) -> None:
        with self.auditor.transaction():
            self.auditor.record(SUGGESTIONS_CLEARED, caller, {"tickets": self.store.clear()})
        self.erasure.scrub()

    def _new_work(self) -> Iterator[int]:
        yield from iter(lambda: self.store.collect_replies(STORED_AT_ONCE), 0)
        yield from self.sorting.steps()
        yield from self.reading.steps()

    def _work(self, steps: Iterator[int]) -> None:
        if not self._working.acquire(blocking=False):
            return
        try:
            deadline = monotonic() + WORKING_SECONDS
            while next(steps, None) and monotonic() < deadline:
                self.give_way()
        finally:
            self._working.release()

    def _listed(self, suggestion_id: str) -> Suggestion:
        if suggestion := self.store.get(suggestion_id):
            return suggestion
        raise NotFoundError("There is no such suggestion. It may have been accepted already.")

    def _solved(self, key: str, ticket: PastTicket) -> SolvedTicket:
        """The first reply often only asks for more, so of the first few the one that says the most is kept."""
        first, *others = ticket.replies[:REPLIES_WEIGHED]
        return SolvedTicket(
            id=key,
            created_at=self.clock(),
            subject=mask_private(ticket.subject),
            message=mask_private(ticket.message),
            reply=max(first, *others, key=lambda reply: len(gist_of(reply))) if others else first,
            people=[person for person in ticket.people if "@" not in person],
            is_macro=ticket.is_macro,
        )
