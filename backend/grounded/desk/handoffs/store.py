"""Hand-offs in the record."""

from sqlalchemy import Boolean, Column, Text, func, select, update

from grounded.core.values import Page
from grounded.desk.handoffs.types import Handoff, HandoffStatus
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import Rows, erasable_table
from grounded.platform.database.schema import UtcTime

handoffs = erasable_table(
    "handoffs",
    Column("title", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("status", Text, nullable=False, index=True),
    Column("handed_off_by", Text, nullable=False),
    Column("done_by", Text),
    Column("done_at", UtcTime),
    Column("assignee", Text),
    Column("announced", Boolean, nullable=False, server_default="1"),
)


class HandoffStore(Rows[Handoff]):
    def __init__(self, database: Database) -> None:
        super().__init__(database, handoffs, Handoff)

    def page(self, status: HandoffStatus | None, limit: int, cursor: str | None) -> Page[Handoff]:
        return self.newest([handoffs.c.status == status] if status else [], limit, cursor)

    def count_open(self) -> int:
        with self._database.read() as connection:
            return connection.execute(select(func.count()).where(handoffs.c.status == "open")).scalar_one()

    def unannounced(self, limit: int) -> tuple[Handoff, ...]:
        return self.newest([handoffs.c.status == "open", ~handoffs.c.announced], limit, None).items

    def mark_announced(self, handoff: Handoff) -> None:
        """Unless it has gone to someone else meanwhile."""
        same = handoffs.c.id == handoff.id, handoffs.c.assignee == handoff.assignee
        with self._database.write() as connection:
            connection.execute(update(handoffs).where(*same).values(announced=True))
