"""Confirmations in the record. A chunk's id comes from its text, so one lapses by no longer finding its chunk."""

from sqlalchemy import exists, select

from grounded.adapters.sql.database import Database
from grounded.adapters.sql.desk_tables import confirmations
from grounded.adapters.sql.library_tables import chunks, documents, sources
from grounded.adapters.sql.listing import Listing
from grounded.domain.confirmations import Confirmation, Precedent
from grounded.domain.evidence import Audience
from grounded.domain.values import Page

_ITS_CHUNK = chunks.c.id == confirmations.c.chunk_id


class SqlConfirmationStore(Listing[Confirmation]):
    def __init__(self, database: Database) -> None:
        super().__init__(database, confirmations, Confirmation, [(~exists().where(_ITS_CHUNK)).label("lapsed")])

    def page(self, author: str | None, limit: int, cursor: str | None) -> Page[Confirmation]:
        return self.newest([confirmations.c.confirmed_by == author] if author else [], limit, cursor)

    def precedents(self, audience: Audience) -> list[Precedent]:
        query = (
            select(*confirmations.c[Precedent._fields])
            .select_from(confirmations.join(chunks, _ITS_CHUNK).join(documents).join(sources))
            .order_by(confirmations.c.created_at.desc(), confirmations.c.number.desc())
        )
        if audience is Audience.CUSTOMERS:
            query = query.where(~sources.c.internal)
        with self._database.read() as connection:
            return [Precedent(*row) for row in connection.execute(query)]
