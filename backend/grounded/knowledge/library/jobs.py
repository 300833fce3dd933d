"""Counts the work of an ingest, publishes the count, and passes on the wish to stop."""

import secrets
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import timedelta

from grounded.core.callers import Caller
from grounded.core.errors import NotFoundError, UnavailableError
from grounded.core.values import Clock
from grounded.knowledge.library.job_store import JobStore
from grounded.knowledge.library.types import Job, Progress
from grounded.knowledge.types import Source

OnProgress = Callable[[Progress], None]
Record = Callable[[], None]

REPORT_SECONDS = 0.5
SILENCE_OF_THE_DEAD = timedelta(seconds=20)


class StoppedError(Exception):
    """Unwinds a job that was cancelled, or whose process is closing."""


class Tally:
    """Work is weighed by file size. Half of a file's weight is done when its pages are read, if it has any."""

    def __init__(self, on_progress: OnProgress | None) -> None:
        self.progress = Progress()
        self.stopped = threading.Event()
        self.newcomers: Collection[str] = ()
        """The files that have no document yet."""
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

    def track(
        self, source: Source | None, caller: Caller, on_progress: OnProgress | None, uploads: Mapping[str, bytes]
    ) -> AbstractContextManager[Tally]:
        if source and uploads:
            self._store.supersede(source, uploads)
        job = Job(
            id=secrets.token_hex(12),
            source_id=source.id if source else None,
            label=(source.location if source.kind in ("folder", "site") else source.kind) if source else "reindex",
            started_by=caller.name,
            started_at=self._clock(),
        )
        return self._reported(job, source, Tally(on_progress), lambda: self._store.add(job, uploads, self._clock()))

    def take_over(self, orphan: Job, source: Source) -> AbstractContextManager[Tally]:
        """The job keeps its place in the record, and with it the uploads that it has yet to finish."""
        return self._reported(orphan, source, Tally(None), record=None)

    def orphans(self) -> Iterator[tuple[Job, dict[str, bytes]]]:
        """Jobs that a crash or a shutdown cut short. One with uploads is to be taken over, any other started anew."""
        while not self.closing.is_set():
            orphan = self._store.adopt(self._clock() - SILENCE_OF_THE_DEAD, self._clock())
            if orphan is None:
                return
            job, uploads = orphan
            if job.cancelled or not uploads:
                self._store.remove(job.id)
            if not job.cancelled:
                yield orphan

    @contextmanager
    def _reported(self, job: Job, source: Source | None, tally: Tally, record: Record | None) -> Iterator[Tally]:
        finished = threading.Event()
        arguments = job, source, tally, record, finished
        reporter = threading.Thread(target=self._report, args=arguments, name="job", daemon=True)
        reporter.start()
        try:
            yield tally
        finally:
            finished.set()
            reporter.join()

    def _report(
        self, job: Job, source: Source | None, tally: Tally, record: Record | None, finished: threading.Event
    ) -> None:
        """A job that ends before its first report never touches the record."""
        recorded = record is None
        while not finished.wait(REPORT_SECONDS):
            with suppress(UnavailableError):
                if record and not recorded:
                    record()
                    recorded = True
                if source and tally.newcomers:
                    self._store.show_loading(source, tally.newcomers, self._clock())
                    tally.newcomers = ()
                if not self._store.report(job.id, tally.progress, self._clock()):
                    tally.stopped.set()
            if self.closing.is_set():
                tally.stopped.set()
        with suppress(UnavailableError):
            if recorded and self.closing.is_set() and tally.stopped.is_set():
                self._store.report(job.id, tally.progress, self._clock() - SILENCE_OF_THE_DEAD)
            elif recorded:
                self._store.remove(job.id)
