"""Hand-offs in the record."""

from grounded.adapters.sql.database import Database
from grounded.adapters.sql.desk_tables import handoffs
from grounded.adapters.sql.listing import Listing
from grounded.domain.handoffs import Handoff, HandoffStatus
from grounded.domain.values import Page


class SqlHandoffStore(Listing[Handoff]):
    def __init__(self, database: Database) -> None:
        super().__init__(database, handoffs, Handoff)

    def page(self, status: HandoffStatus | None, limit: int, cursor: str | None) -> Page[Handoff]:
        return self.newest([handoffs.c.status == status] if status else [], limit, cursor)
