"""Starting a trial, rating its drafts, and acting on what they show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import uuid4

from grounded.audit import TRIAL_DELETED, AuditTrail, Erasure
from grounded.core.callers import Caller
from grounded.core.errors import ConflictError, InvalidInputError, NotFoundError
from grounded.core.excerpts import excerpt
from grounded.core.redaction.masks import mask_private
from grounded.core.values import MAX_QUESTION_CHARACTERS, Clock, Page
from grounded.desk.history.types import Export, PastTicket
from grounded.desk.trial.figures import FEWEST_RATINGS, figures_of
from grounded.desk.trial.report import report_of
from grounded.desk.trial.store import TrialStore
from grounded.desk.trial.types import (
    AppliedThreshold,
    Rating,
    StartedTrial,
    Trial,
    TrialDraft,
    TrialReport,
    TrialTicket,
)
from grounded.verdict import Strictness

USUAL_DRAW = 300
LARGEST_DRAW = 2000


@dataclass(frozen=True)
class Trials:
    store: TrialStore
    strictness: Strictness
    erasure: Erasure
    auditor: AuditTrail
    clock: Clock

    def start(self, exports: Sequence[Export], most: int, caller: Caller) -> StartedTrial:
        """A key is a hash, so the order of the keys is random, and yet the same for the same tickets."""
        given = {key: ticket for export in exports for key, ticket in export.tickets.items() if not ticket.is_macro}
        drawn = {key: _masked(given[key]) for key in sorted(given)[:most]}
        name = excerpt(", ".join(export.name for export in exports if export.tickets))
        return StartedTrial(
            trial=self._add(name, drawn, len(given), caller) if drawn else None,
            files=[export.summary(_problem_of(export)) for export in exports],
        )

    def run_again(self, trial_id: str, caller: Caller) -> Trial:
        trial = self.get(trial_id)
        return self._add(trial.name, self.store.past_tickets(trial_id), trial.given, caller)

    def get(self, trial_id: str) -> Trial:
        if trial := self.store.get(trial_id):
            return trial
        raise NotFoundError("There is no such trial. It may have been deleted.")

    def cancel(self, trial_id: str, caller: Caller) -> Trial:
        with self.auditor.transaction():
            if self.get(trial_id).status == "running":
                self.store.change(trial_id, cancelled=True, problem=None)
                self.auditor.record("trial_cancelled", caller, {"trial_id": trial_id})
        return self.get(trial_id)

    def delete(self, trial_id: str, caller: Caller) -> None:
        with self.auditor.transaction():
            self.store.remove(self.get(trial_id).id)
            self.auditor.record(TRIAL_DELETED, caller, {"trial_id": trial_id})
        self.erasure.scrub()

    def tickets(self, trial_id: str, *, changed: bool, limit: int, after: int = 0) -> Page[TrialTicket]:
        earlier = self._earlier_drafts(self.get(trial_id))
        compared = (_beside(ticket, earlier.get(ticket.position)) for ticket in self.store.run_tickets(trial_id))
        wanted = [ticket for ticket in compared if ticket.position > after and (ticket.earlier or not changed)]
        return Page(items=wanted[:limit], next_cursor=str(wanted[limit - 1].position) if wanted[limit:] else None)

    def rate(self, trial_id: str, position: int, rating: Rating, caller: Caller) -> None:
        with self.auditor.transaction():
            ticket = next(iter(self.store.run_tickets(trial_id, position)), None)
            if ticket is None:
                raise NotFoundError("The trial has no such ticket, or has not run it yet.")
            if rating not in (fitting := ticket.draft.fitting_ratings):
                raise InvalidInputError(f"This ticket can be rated {' or '.join(fitting)}.")
            self.store.rate(trial_id, position, rating)
            self.auditor.record("trial_rated", caller, {"trial_id": trial_id, "position": position, "rating": rating})

    def report(self, trial_id: str) -> TrialReport:
        trial, store = self.get(trial_id), self.store
        tickets, earlier = store.run_tickets(trial_id), self._earlier_drafts(trial)
        return report_of(trial, figures_of(tickets, store.topics(trial_id), earlier, store.count_imported(trial_id)))

    def apply_threshold(self, trial_id: str, caller: Caller) -> AppliedThreshold:
        report = self.report(trial_id)
        if not (report.supported and report.gate):
            raise ConflictError(f"Rate the first {FEWEST_RATINGS} tickets of a trial on your documents before that.")
        applied = AppliedThreshold(
            strictness=self.strictness,
            value=report.supported.threshold,
            weights_id=report.gate.weights_id,
            trial_id=trial_id,
            applied_by=caller.name,
            applied_at=self.clock(),
        )
        details = {"trial_id": trial_id, "from": report.gate.threshold, "to": applied.value, "ratings": report.ratings}
        with self.auditor.transaction():
            self.store.put_threshold(applied)
            self.auditor.record("threshold_applied", caller, details)
        return applied

    def revert_threshold(self, caller: Caller) -> None:
        with self.auditor.transaction():
            if (applied := self.store.threshold()) is None:
                raise NotFoundError("No trial’s threshold is in force.")
            self.store.put_threshold(None)
            self.auditor.record("threshold_reverted", caller, {"trial_id": applied.trial_id, "from": applied.value})

    def _add(self, name: str, tickets: Mapping[str, PastTicket], given: int, caller: Caller) -> Trial:
        trial_id = uuid4().hex
        with self.auditor.transaction():
            self.store.add(trial_id, tickets, self.clock(), name=name, given=given, started_by=caller.name)
            self.auditor.record("trial_started", caller, {"trial_id": trial_id, "name": name, "tickets": len(tickets)})
        return self.get(trial_id)

    def _earlier_drafts(self, trial: Trial) -> dict[int, TrialDraft]:
        return {ticket.position: ticket.draft for ticket in self.store.run_tickets(trial.earlier_id)}


def _problem_of(export: Export) -> str | None:
    only_macros = export.tickets and all(ticket.is_macro for ticket in export.tickets.values())
    return "It seems to hold macros, and a trial needs customers’ messages." if only_macros else None


def _masked(ticket: PastTicket) -> PastTicket:
    subject = excerpt(mask_private(ticket.subject), 500)
    return PastTicket(
        subject=subject,
        message=mask_private(ticket.message)[: MAX_QUESTION_CHARACTERS - len(subject)],
        replies=list(map(mask_private, ticket.replies)),
        people=[person for person in ticket.people if "@" not in person],
    )


def _beside(ticket: TrialTicket, earlier: TrialDraft | None) -> TrialTicket:
    return (
        ticket.model_copy(update={"earlier": earlier}) if earlier and not earlier.reads_like(ticket.draft) else ticket
    )
