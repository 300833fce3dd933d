"""Counts the work of an ingest, publishes the count, and passes on the wish to stop."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta

from grounded.domain.callers import Caller
from grounded.domain.documents import Source
from grounded.domain.errors import NotFoundError, UnavailableError
from grounded.domain.jobs import Job, JobStore, Progress
from grounded.domain.values import Clock

OnProgress = Callable[[Progress], None]

REPORT_SECONDS = 0.5
SILENCE_OF_THE_DEAD = timedelta(seconds=20)


class StoppedError(Exception):
    """Unwinds a job that was cancelled, or whose process is closing."""


class Tally:
    """Work is weighed by file size. Half of a file's weight is done when its pages are read, if it has any."""

    def __init__(self, on_progress: OnProgress | None) -> None:
        self.progress = Progress()
        self.stopped = threading.Event()
        self._on_progress = on_progress
        self._weight = self._weight_done = 0.0
        self._started = time.monotonic()

    def expect(self, files: int, weight: float) -> None:
        self._weight, self._started = weight, time.monotonic()
        self.add(files_total=files)

    def skip(self, weight: float) -> None:
        """A file that takes no time says nothing about the time left."""
        self._weight -= weight

    def add(self, weight: float = 0, filename: str | None = None, **counts: int) -> None:
        self._weight_done += weight
        share = min(self._weight_done / self._weight, 1) if self._weight > 0 else 0
        left = round((time.monotonic() - self._started) * (1 - share) / share) if share else None
        sums = {name: getattr(self.progress, name) + count for name, count in counts.items()}
        estimate = {"share_done": share, "seconds_left": left, "filename": filename or self.progress.filename}
        self.progress = self.progress.model_copy(update=sums | estimate)
        if self._on_progress:
            self._on_progress(self.progress)

    def check(self) -> None:
        if self.stopped.is_set():
            raise StoppedError


class Jobs:
    def __init__(self, store: JobStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self.closing = threading.Event()

    def running(self) -> list[Job]:
        return self._store.running()

    def cancel(self, job_id: str) -> None:
        if not self._store.cancel(job_id):
            raise NotFoundError("There is no such job. It may have finished.")

    def cancel_all(self, source: Source) -> None:
        for job in self.running():
            if job.source_id == source.id:
                self._store.cancel(job.id)

    @contextmanager
    def track(
        self, source: Source | None, caller: Caller, on_progress: OnProgress | None, uploads: Mapping[str, bytes]
    ) -> Iterator[Tally]:
        job = Job(
            id=secrets.token_hex(12),
            source_id=source.id if source else None,
            label=(source.location if source.kind in ("folder", "site") else source.kind) if source else "reindex",
            started_by=caller.name,
            started_at=self._clock(),
        )
        tally, finished = Tally(on_progress), threading.Event()
        reporter = threading.Thread(target=self._report, args=(job, uploads, tally, finished), name="job", daemon=True)
        reporter.start()
        try:
            yield tally
        finally:
            finished.set()
            reporter.join()

    def orphans(self) -> Iterator[tuple[Job, dict[str, bytes]]]:
        """Jobs that a crash or a shutdown cut short. Each leaves the record: whoever resumes it starts a new one."""
        while orphan := self._store.adopt(self._clock() - SILENCE_OF_THE_DEAD, self._clock()):
            self._store.remove(orphan[0].id)
            if not orphan[0].cancelled:
                yield orphan

    def _report(self, job: Job, uploads: Mapping[str, bytes], tally: Tally, finished: threading.Event) -> None:
        """A job that ends before its first report never touches the record."""
        recorded = False
        while not finished.wait(REPORT_SECONDS):
            with suppress(UnavailableError):
                if not recorded:
                    self._store.add(job, uploads, self._clock())
                    recorded = True
                if not self._store.report(job.id, tally.progress, self._clock()):
                    tally.stopped.set()
            if self.closing.is_set():
                tally.stopped.set()
        with suppress(UnavailableError):
            if recorded and self.closing.is_set() and tally.stopped.is_set():
                self._store.report(job.id, tally.progress, self._clock() - SILENCE_OF_THE_DEAD)
            elif recorded:
                self._store.remove(job.id)
