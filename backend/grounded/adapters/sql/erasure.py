"""Erasing the text of questions from every table that holds any.

Such a table has the columns `conversation_id` and `created_at`. That is all that it takes to be erased.
"""

from sqlalchemy import ColumnElement, Table, delete

from grounded.adapters.sql.audit import append_link
from grounded.adapters.sql.database import Database
from grounded.adapters.sql.schema import metadata
from grounded.domain.audit import Act


class SqlErasureStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def erase(self, act: Act) -> int:
        tables = [table for table in reversed(metadata.sorted_tables) if "conversation_id" in table.c]
        with self._database.write() as connection:
            erased = sum(connection.execute(delete(table).where(_covered(table, act))).rowcount for table in tables)
            if erased:
                append_link(connection, act, None)
        if erased and self._database.is_sqlite:
            self._scrub()
        return erased

    def _scrub(self) -> None:
        with self._database.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _covered(table: Table, act: Act) -> ColumnElement[bool]:
    if act.erased_before:
        return table.c.created_at < act.erased_before
    return table.c.conversation_id == act.conversation_id
