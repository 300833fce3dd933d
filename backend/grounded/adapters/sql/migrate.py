"""Brings a database to the current schema."""

from grounded.adapters.sql import accounts, audit, desk_tables, jobs, library_tables, proposals  # noqa: F401
from grounded.adapters.sql.database import Database
from grounded.adapters.sql.schema import metadata


def migrate(database: Database) -> None:
    with database.write() as connection:
        metadata.create_all(connection)
