"""The table of workspaces."""

from sqlalchemy import Column, Table, Text, delete, insert, select, update

from grounded.app.workspaces.types import DEFAULT_ENTRY, WorkspaceEntry
from grounded.core.errors import ConflictError
from grounded.platform.database.connections import Database
from grounded.platform.database.schema import OF_THE_SERVER, metadata

workspaces = Table(
    "workspaces",
    metadata,
    Column("record", Text, primary_key=True),
    # Null from a workspace's removal until its record is destroyed, so that a crash between the two is noticed.
    Column("id", Text, unique=True),
    Column("name", Text, nullable=False),
    info=OF_THE_SERVER,
)


class WorkspaceStore:
    """`default` always exists, and has a row only once it is renamed."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, WorkspaceEntry]:
        query = select(workspaces).where(workspaces.c.id.is_not(None)).order_by(workspaces.c.id)
        with self._database.read() as connection:
            stored = [WorkspaceEntry.model_validate(row) for row in connection.execute(query).mappings()]
        return {entry.id: entry for entry in (DEFAULT_ENTRY, *stored)}

    def put(self, entry: WorkspaceEntry) -> None:
        with self._database.write() as connection:
            if not connection.execute(update(workspaces).where(workspaces.c.id == entry.id), dict(entry)).rowcount:
                connection.execute(insert(workspaces), dict(entry))

    def mark_removed(self, entry: WorkspaceEntry) -> None:
        with self._database.write() as connection:
            connection.execute(update(workspaces).where(workspaces.c.id == entry.id).values(id=None))

    def reserve(self, entry: WorkspaceEntry) -> None:
        """Until it is revealed the record counts as removed, so that nothing is left of a restore that is killed."""
        with self._database.write() as connection:
            connection.execute(insert(workspaces), dict(entry) | {"id": None})

    def reveal(self, entry: WorkspaceEntry) -> None:
        reserved = update(workspaces).where(workspaces.c.record == entry.record)
        with self._database.write() as connection:
            if entry.id in self.all() or not connection.execute(reserved.values(id=entry.id)).rowcount:
                raise ConflictError(f"The workspaces changed while {entry.id} was being restored. Try again.")

    def removed_records(self) -> list[str]:
        with self._database.read() as connection:
            return list(connection.scalars(select(workspaces.c.record).where(workspaces.c.id.is_(None))))

    def forget(self, record: str) -> None:
        with self._database.write() as connection:
            connection.execute(delete(workspaces).where(workspaces.c.record == record))
