"""`metadata` with every table in it. Whatever works on all tables takes it from here."""

from grounded.adapters.sql import accounts, audit, desk_tables, jobs, library_tables, proposals  # noqa: F401
from grounded.adapters.sql.schema import metadata

__all__ = ["metadata"]
