"""Marks in the record."""

from grounded.adapters.sql.database import Database
from grounded.adapters.sql.desk_tables import marks
from grounded.adapters.sql.listing import Listing
from grounded.domain.marks import Mark
from grounded.domain.values import Page


class SqlMarkStore(Listing[Mark]):
    def __init__(self, database: Database) -> None:
        super().__init__(database, marks, Mark)

    def page(self, limit: int, cursor: str | None) -> Page[Mark]:
        return self.newest([], limit, cursor)
