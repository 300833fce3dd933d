"""Ingestion that is under way. A job is in the record only while it runs, so that any process can show or cancel it."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Protocol

from grounded.domain.documents import Source
from grounded.domain.values import Frozen


class Progress(Frozen):
    files_done: int = 0
    files_total: int = 0
    pages_done: int = 0
    pages_total: int = 0
    """Of the files opened so far."""
    chunks_done: int = 0
    chunks_total: int = 0
    """Of the files opened so far."""
    share_done: float = 0
    seconds_left: int | None = None
    filename: str | None = None


class Job(Frozen):
    id: str
    source_id: str | None
    """Null while all sources are reindexed."""
    label: str
    started_by: str
    started_at: datetime
    cancelled: bool = False
    progress: Progress = Progress()


class JobStore(Protocol):
    def add(self, job: Job, uploads: Mapping[str, bytes], now: datetime) -> None:
        """Keeps the uploads too, since nothing else could supply them after a restart."""

    def show_loading(self, source: Source, filenames: Collection[str], now: datetime) -> None:
        """Lists the files that have no document yet as `loading`, until they have one or the source has no job."""

    def supersede(self, source: Source, filenames: Collection[str]) -> None:
        """Drops the uploads of these names that other jobs have yet to finish."""

    def report(self, job_id: str, progress: Progress, now: datetime) -> bool:
        """Returns whether the job is to go on."""

    def cancel(self, job_id: str) -> bool: ...

    def remove(self, job_id: str) -> None: ...

    def running(self) -> list[Job]: ...

    def adopt(self, silent_since: datetime, now: datetime) -> tuple[Job, dict[str, bytes]] | None:
        """Hands a job whose process has died, with its uploads, to one caller only."""
