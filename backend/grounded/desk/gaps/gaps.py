"""The report for the team's lead: what is asked and not answered, and how the days went."""

import threading
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, time, timedelta
from time import monotonic

from grounded.core.batches import batched
from grounded.core.values import Clock
from grounded.desk.feedback.store import ConfirmationStore
from grounded.desk.gaps.likeness import Likeness
from grounded.desk.gaps.review import GapReview
from grounded.desk.gaps.store import GapStore
from grounded.desk.gaps.types import Activity, Day, Gap, GapReport, Refusal, RefusalGroup
from grounded.knowledge import Index
from grounded.verdict import Decider

GROUPING_BATCH = 10
OTHER_WORDINGS = 5
# A report waits this long for grouping, and as long again for reviews; what is left over is `pending`.
PATIENCE_SECONDS = 2.0


class Gaps:
    def __init__(
        self,
        store: GapStore,
        index: Index,
        decider: Decider,
        confirmations: ConfirmationStore,
        likeness: Likeness,
        clock: Clock,
    ) -> None:
        self._store = store
        self._index = index
        self._decider = decider
        self._confirmations = confirmations
        self._likeness = likeness
        self._clock = clock
        self._grouping = threading.Lock()

    def report(self, days: int, limit: int) -> GapReport:
        ungrouped = self.group()
        groups, total = self._store.most_frequent(self._start_of(days), limit)
        review = GapReview(self._index, self._decider, self._confirmations)
        stale = [refusal for group in groups for refusal, _ in group.wordings if review.is_stale(refusal)]
        revised = self._revise(stale, review)
        gaps = tuple(_gap(group, revised) for group in groups)
        return GapReport(items=gaps, total=total, pending=ungrouped + len(stale) - len(revised))

    def activity(self, days: int) -> Activity:
        start = self._start_of(days)
        counted = {counts.day: counts for counts in self._store.days(start)}
        calendar = (start.date() + timedelta(days=offset) for offset in range(days))
        return Activity(days=tuple(counted.get(day, Day(day=day)) for day in calendar))

    def group(self) -> int:
        """Puts new refusals into gaps for a short while, and returns how many are left. Asking never waits for it."""
        space = self._likeness.space
        deadline = monotonic() + PATIENCE_SECONDS
        with self._grouping:
            waiting = self._store.ungrouped(space)
            if not waiting:
                return 0
            grouping = self._likeness.grouping(self._store.founders(space))
            for ids in batched(list(waiting), GROUPING_BATCH):
                asked = self._likeness.embedded({refusal_id: waiting.pop(refusal_id) for refusal_id in ids})
                self._store.place(grouping.place(asked), space)
                if monotonic() > deadline:
                    break
            return len(waiting)

    def _start_of(self, days: int) -> datetime:
        first_day = self._clock().astimezone(UTC).date() - timedelta(days=days - 1)
        return datetime.combine(first_day, time.min, UTC)

    def _revise(self, stale: Sequence[Refusal], review: GapReview) -> dict[str, Refusal]:
        deadline = monotonic() + PATIENCE_SECONDS
        revised = {}
        for refusal in stale:
            revised[refusal.id] = review.revised(refusal)
            if monotonic() > deadline:
                break
        if revised:
            self._store.revise(list(revised.values()))
        return revised


def _gap(group: RefusalGroup, revised: Mapping[str, Refusal]) -> Gap:
    wordings = [(revised.get(refusal.id, refusal), times) for refusal, times in group.wordings]
    shown = next((refusal for refusal, _ in wordings if not refusal.diagnosis.closed_by), wordings[0][0])
    commonest = dict.fromkeys(refusal.request for refusal, _ in sorted(wordings, key=lambda wording: -wording[1]))
    return Gap(
        **dict(shown.diagnosis),
        id=group.id,
        request=shown.request,
        other_wordings=[request for request in commonest if request != shown.request][:OTHER_WORDINGS],
        count=sum(times for _, times in wordings),
        answered=sum(times for refusal, times in wordings if refusal.diagnosis.closed_by),
        status="closed" if shown.diagnosis.closed_by else "open",
        first_asked_at=group.first_asked_at,
        last_asked_at=group.last_asked_at,
    )
