"""Marks and confirmations. A chunk's id comes from its text, so a confirmation lapses when that changes."""

from sqlalchemy import Column, Text, select

from grounded.core.values import Page
from grounded.desk.feedback.types import Confirmation, Mark
from grounded.knowledge import Audience, has_chunk
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import Rows, erasable_table
from grounded.verdict import Precedent

marks = erasable_table(
    "marks",
    Column("turn_id", Text, nullable=False),
    Column("question", Text, nullable=False),
    Column("right_filename", Text),
    Column("note", Text, nullable=False),
    Column("marked_by", Text, nullable=False),
)

confirmations = erasable_table(
    "confirmations",
    Column("question", Text, nullable=False),
    Column("chunk_id", Text, nullable=False),
    Column("confirmed_by", Text, nullable=False),
    Column("document_id", Text, nullable=False),
    Column("filename", Text, nullable=False),
    Column("passage", Text, nullable=False),
)


class ConfirmationStore(Rows[Confirmation]):
    def __init__(self, database: Database) -> None:
        lapsed = ~has_chunk(confirmations.c.chunk_id, Audience.TEAM)
        super().__init__(database, confirmations, Confirmation, [lapsed.label("lapsed")])

    def page(self, author: str | None, limit: int, cursor: str | None) -> Page[Confirmation]:
        return self.newest([confirmations.c.confirmed_by == author] if author else [], limit, cursor)

    def precedents(self, audience: Audience) -> list[Precedent]:
        """Those that have not lapsed and whose passage the audience may see, newest first."""
        query = (
            select(*confirmations.c[Precedent._fields])
            .where(has_chunk(confirmations.c.chunk_id, audience))
            .order_by(confirmations.c.created_at.desc(), confirmations.c.number.desc())
        )
        with self._database.read() as connection:
            return [Precedent(*row) for row in connection.execute(query)]


class MarkStore(Rows[Mark]):
    def __init__(self, database: Database) -> None:
        super().__init__(database, marks, Mark)

    def page(self, limit: int, cursor: str | None) -> Page[Mark]:
        return self.newest([], limit, cursor)
