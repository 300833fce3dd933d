"""Running jobs, and the uploads that they have yet to finish."""

from collections.abc import Collection, Mapping
from datetime import datetime

from sqlalchemy import JSON, Boolean, Column, ForeignKey, LargeBinary, Table, Text, delete, insert, select, update

from grounded.core.batches import batched
from grounded.core.values import id_of
from grounded.knowledge.index.store import BATCH
from grounded.knowledge.library.types import Job, Progress
from grounded.knowledge.sources.store import ensure_source
from grounded.knowledge.tables import documents, folded_names
from grounded.knowledge.types import Source
from grounded.platform.database.connections import Database
from grounded.platform.database.schema import UtcTime, metadata

jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("source_id", Text),
    Column("label", Text, nullable=False),
    Column("started_by", Text, nullable=False),
    Column("started_at", UtcTime, nullable=False),
    Column("cancelled", Boolean, nullable=False),
    Column("progress", JSON, nullable=False),
    Column("heard_at", UtcTime, nullable=False),
)

# Storing or removing a document deletes its row, so that a resumed job never undoes what happened since.
waiting_uploads = Table(
    "waiting_uploads",
    metadata,
    Column("job_id", ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
    Column("document_id", Text, primary_key=True, index=True),
    Column("filename", Text, nullable=False),
    Column("content", LargeBinary, nullable=False),
)


class JobStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, job: Job, uploads: Mapping[str, bytes], now: datetime) -> None:
        """Keeps the uploads too, since nothing else could supply them after a restart."""
        with self._database.write() as connection:
            connection.execute(insert(jobs).values(**job.model_dump(), heard_at=now))
            for filename, content in uploads.items():
                row = {"document_id": id_of(job.source_id or "", filename), "filename": filename, "content": content}
                connection.execute(insert(waiting_uploads), {"job_id": job.id, **row})

    def show_loading(self, source: Source, filenames: Collection[str], now: datetime) -> None:
        """Lists the files that have no document yet as `loading`, until they have one or the source has no job."""
        blank = {"source_id": source.id, "status": "loading", "chunks": 0, "sha256": "", "embedder": ""}
        with self._database.write() as connection:
            ensure_source(connection, source)
            new = {source.document_id(name): name for name in filenames}
            for some in batched(list(new), BATCH):
                for stored in connection.scalars(select(documents.c.id).where(documents.c.id.in_(some))):
                    del new[stored]
            rows = [
                {"id": document_id, "filename": name, "title": name, "folded_names": folded_names(name)}
                for document_id, name in new.items()
            ]
            if rows:
                connection.execute(insert(documents).values(**blank, updated_at=now), rows)

    def supersede(self, source: Source, filenames: Collection[str]) -> None:
        """Drops the uploads of these names that other jobs have yet to finish."""
        with self._database.read() as connection:
            waiting = set(connection.scalars(select(waiting_uploads.c.document_id)))
        if older := waiting.intersection(map(source.document_id, filenames)):
            with self._database.write() as connection:
                connection.execute(delete(waiting_uploads).where(waiting_uploads.c.document_id.in_(older)))

    def report(self, job_id: str, progress: Progress, now: datetime) -> bool:
        """Returns whether the job is to go on."""
        change = update(jobs).where(jobs.c.id == job_id).values(progress=progress.model_dump(), heard_at=now)
        with self._database.write() as connection:
            return not connection.scalar(change.returning(jobs.c.cancelled))

    def cancel(self, job_id: str) -> bool:
        with self._database.write() as connection:
            return connection.execute(update(jobs).where(jobs.c.id == job_id).values(cancelled=True)).rowcount > 0

    def remove(self, job_id: str) -> None:
        with self._database.write() as connection:
            connection.execute(delete(jobs).where(jobs.c.id == job_id))
            has_job = select(jobs.c.id).where(jobs.c.source_id == documents.c.source_id).exists()
            connection.execute(delete(documents).where(documents.c.status == "loading", ~has_job))

    def running(self) -> list[Job]:
        with self._database.read() as connection:
            rows = connection.execute(select(jobs).order_by(jobs.c.started_at, jobs.c.id))
            return [Job.model_validate(row._asdict()) for row in rows]

    def adopt(self, silent_since: datetime, now: datetime) -> tuple[Job, dict[str, bytes]] | None:
        """Hands a job whose process has died, with its uploads, to one caller only."""
        oldest = select(jobs).where(jobs.c.heard_at < silent_since).order_by(jobs.c.started_at).limit(1)
        with self._database.read() as connection:
            if connection.execute(oldest).first() is None:
                return None
        with self._database.write() as connection:
            row = connection.execute(oldest).first()
            if row is None:
                return None
            connection.execute(update(jobs).where(jobs.c.id == row.id).values(heard_at=now))
            uploads = select(*waiting_uploads.c["filename", "content"]).where(waiting_uploads.c.job_id == row.id)
            return Job.model_validate(row._asdict()), dict(connection.execute(uploads).all())
