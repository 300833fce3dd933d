"""The report for the team's lead: what is asked and not answered, and how the days went."""

import threading
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from time import monotonic

from grounded.core.batches import batched
from grounded.core.values import Clock
from grounded.desk.feedback.store import ConfirmationStore
from grounded.desk.gaps.grouping import Grouping, keyword_vectors
from grounded.desk.gaps.review import GapReview
from grounded.desk.gaps.store import GapStore
from grounded.desk.gaps.types import Activity, Day, Diagnosis, Gap, GapReport, Refusal, RefusalGroup
from grounded.knowledge import Index
from grounded.platform.models.types import Embedder
from grounded.verdict import Decider

SAME_MEANING = 0.68
SAME_KEYWORDS = 0.7
GROUPING_BATCH = 100
# A report waits this long for grouping, and as long again for reviews; what is left over is `pending`.
PATIENCE_SECONDS = 2.0


class Gaps:
    def __init__(
        self,
        store: GapStore,
        index: Index,
        decider: Decider,
        confirmations: ConfirmationStore,
        embedder: Embedder | None,
        clock: Clock,
    ) -> None:
        self._store = store
        self._index = index
        self._decider = decider
        self._confirmations = confirmations
        self._vectors = embedder.embed if embedder else keyword_vectors
        self._least_similarity = SAME_MEANING if embedder else SAME_KEYWORDS
        self._clock = clock
        self._grouping = threading.Lock()

    def report(self, days: int, limit: int) -> GapReport:
        ungrouped = self.group()
        groups, total = self._store.most_frequent(self._start_of(days), limit)
        review = GapReview(self._index, self._decider, self._confirmations)
        stale = [group.latest for group in groups if review.is_stale(group.latest)]
        revised = self._revise(stale, review)
        gaps = tuple(_gap(group, revised.get(group.latest.id, group.latest).diagnosis) for group in groups)
        return GapReport(items=gaps, total=total, pending=ungrouped + len(stale) - len(revised))

    def activity(self, days: int) -> Activity:
        start = self._start_of(days)
        counted = {counts.day: counts for counts in self._store.days(start)}
        calendar = (start.date() + timedelta(days=offset) for offset in range(days))
        return Activity(days=tuple(counted.get(day, Day(day=day)) for day in calendar))

    def group(self) -> int:
        """Puts new refusals into gaps for a short while, and returns how many are left. Asking never waits for it."""
        space = self._index.embedder_name
        deadline = monotonic() + PATIENCE_SECONDS
        with self._grouping:
            waiting = self._store.ungrouped(space)
            if not waiting:
                return 0
            grouping = Grouping(self._store.founders(space), self._least_similarity)
            for ids in batched(list(waiting), GROUPING_BATCH):
                vectors = self._vectors([waiting.pop(refusal_id) for refusal_id in ids])
                self._store.place(grouping.place(ids, vectors), space)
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


def _gap(group: RefusalGroup, diagnosis: Diagnosis) -> Gap:
    return Gap(
        **dict(diagnosis),
        id=group.id,
        request=group.latest.request,
        other_wordings=tuple(wording for wording in group.wordings if wording != group.latest.request),
        count=group.count,
        status="closed" if diagnosis.closed_by else "open",
        first_asked_at=group.first_asked_at,
        last_asked_at=group.last_asked_at,
    )
