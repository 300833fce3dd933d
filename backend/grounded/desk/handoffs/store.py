"""Hand-offs in the record."""

from sqlalchemy import Column, Text

from grounded.core.values import Page
from grounded.desk.handoffs.types import Handoff, HandoffStatus
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import Rows, erasable_table
from grounded.platform.database.schema import UtcTime

handoffs = erasable_table(
    "handoffs",
    Column("title", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("handed_off_by", Text, nullable=False),
    Column("done_by", Text),
    Column("done_at", UtcTime),
)


class HandoffStore(Rows[Handoff]):
    def __init__(self, database: Database) -> None:
        super().__init__(database, handoffs, Handoff)

    def page(self, status: HandoffStatus | None, limit: int, cursor: str | None) -> Page[Handoff]:
        return self.newest([handoffs.c.status == status] if status else [], limit, cursor)
