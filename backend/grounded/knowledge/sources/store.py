"""The places that documents come from."""

from datetime import datetime

from sqlalchemy import Connection, delete, func, insert, select, update

from grounded.knowledge.index.store import log_changes
from grounded.knowledge.tables import chunks, documents, sources
from grounded.knowledge.types import Source, SourceSummary
from grounded.platform.database.connections import Database


def ensure_source(connection: Connection, source: Source) -> None:
    if connection.scalar(select(sources.c.id).where(sources.c.id == source.id)) is None:
        connection.execute(insert(sources).values(source.model_dump(include=set(sources.c.keys()))))


class SourceStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[SourceSummary]:
        problems = func.count(func.coalesce(documents.c.failure, documents.c.message))
        query = (
            select(sources, func.count(documents.c.id).label("documents"), problems.label("problems"))
            .outerjoin(documents)
            .group_by(sources.c.id)
            .order_by(sources.c.kind, sources.c.location)
        )
        with self._database.read() as connection:
            return [SourceSummary.model_validate(row._asdict()) for row in connection.execute(query)]

    def get(self, source_id: str) -> Source | None:
        with self._database.read() as connection:
            row = connection.execute(select(sources).where(sources.c.id == source_id)).first()
        return Source.model_validate(row._asdict()) if row else None

    def put(self, source: Source) -> None:
        this = sources.c.id == source.id
        with self._database.write() as connection:
            ensure_source(connection, source)
            was_internal = connection.scalar(select(sources.c.internal).where(this))
            options = source.model_dump(include={"internal", "base_url", "ignore"})
            connection.execute(update(sources).where(this).values(options))
            if was_internal != source.internal:
                keys = select(chunks.c.entry_key).join(documents).where(documents.c.source_id == source.id)
                log_changes(connection, connection.scalars(keys).all())

    def mark_synced(self, source: Source, now: datetime) -> None:
        with self._database.write() as connection:
            connection.execute(update(sources).where(sources.c.id == source.id).values(synced_at=now))

    def note_identity(self, source: Source, identity: str | None) -> None:
        """Stores the source too, if it is new."""
        with self._database.write() as connection:
            ensure_source(connection, source)
            connection.execute(update(sources).where(sources.c.id == source.id).values(identity=identity))

    def forget(self, source: Source) -> None:
        """Only if it has no documents."""
        in_use = select(documents.c.id).where(documents.c.source_id == source.id).exists()
        with self._database.write() as connection:
            connection.execute(delete(sources).where(sources.c.id == source.id, ~in_use))
