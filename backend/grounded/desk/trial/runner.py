"""Runs a trial's tickets one by one. Each is stored as it is done, so any process can go on after a restart."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from time import monotonic

from grounded.core.errors import UnavailableError
from grounded.core.values import Clock
from grounded.desk.gaps.grouping import AskedQuestion
from grounded.desk.gaps.likeness import Likeness
from grounded.desk.trial.rehearsal import Rehearsal
from grounded.desk.trial.store import DueTicket, TrialStore
from grounded.desk.trial.types import Rating, TrialDraft

# After this, a ticket's process is taken for dead. If it was only slow, the ticket is run twice, which does no harm.
TIME_FOR_A_TICKET = timedelta(seconds=20)
WORKING_SECONDS = 4.0


@dataclass(frozen=True)
class TrialRunner:
    store: TrialStore
    rehearsal: Rehearsal
    likeness: Likeness
    clock: Clock
    give_way: Callable[[], None]

    def catch_up(self) -> None:
        deadline = monotonic() + WORKING_SECONDS
        while self.run_next() and monotonic() < deadline:
            self.give_way()

    def run_next(self, trial_id: str | None = None) -> bool:
        """False when there was none to run."""
        due = self.store.take(trial_id, self.clock(), self.clock() - TIME_FOR_A_TICKET)
        if due is None:
            return False
        try:
            draft = self.rehearsal.draft(due.ticket)
            asked = self.likeness.embedded({"": draft.open_request}) if draft.open_request else []
        except UnavailableError as error:
            self.store.note_problem(due, str(error))
            raise
        founders = [each for each in self.store.topic_founders(due.trial_id) if asked and _fits(each, asked[0])]
        topic = self.likeness.grouping(founders).place(asked)[""] if asked else None
        self.store.finish(due, draft, self._earlier_rating(due, draft), topic, founds=bool(topic and not topic.id))
        return True

    def _earlier_rating(self, due: DueTicket, draft: TrialDraft) -> Rating | None:
        """A draft that has not changed need not be rated again."""
        trial = self.store.get(due.trial_id)
        earlier = self.store.run_tickets(trial.earlier_id, due.position) if trial else []
        return next((ticket.rating for ticket in earlier if ticket.draft.reads_like(draft)), None)


def _fits(founder: AskedQuestion, asked: AskedQuestion) -> bool:
    """The embedder may have been changed while the trial was stopped."""
    return founder.vector.shape == asked.vector.shape
