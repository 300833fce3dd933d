"""Erasing the text of questions from every table that holds any.

Such a table has the columns `conversation_id` and `created_at`. That is all that it takes to be erased.
"""

import threading
import time

from sqlalchemy import ColumnElement, Connection, Table, delete, exists, func, or_, select
from sqlalchemy.exc import DBAPIError

from grounded.audit.store import append_link, audit_events
from grounded.audit.types import CONVERSATION_ERASED, RETENTION_APPLIED, Act
from grounded.core.errors import UnavailableError
from grounded.platform.database.connections import LOCK_WAIT_SECONDS, Database
from grounded.platform.database.erasable import conversations
from grounded.platform.database.schema import metadata

NOT_SCRUBBED = "The text was erased, but its bytes are still in the database file ({}). The server will try again."


class ErasureStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Erasures that wait here share the next scrub.
        self._scrubbing = threading.Lock()

    def erase(self, act: Act) -> int:
        """Deletes the rows of the act's conversation, or those before `erased_before`, and returns how many.

        If there were any, the act joins the chain in the same transaction.
        """
        with self._database.write() as connection:
            deletions = (delete(table).where(_covered(table, act)) for table in _erasable())
            erased = sum(connection.execute(deletion).rowcount for deletion in deletions)
            if erased:
                append_link(connection, act, None)
        return erased

    def scrub(self) -> None:
        """Removes the bytes that erasures left in the database's files, where the database lets a client do so."""
        if not self._database.is_sqlite:
            return
        try:
            with self._scrubbing, self._database.engine.connect() as connection:
                _scrub_sqlite(connection)
        except DBAPIError as error:
            raise UnavailableError(NOT_SCRUBBED.format(error.orig)) from error


def _erasable() -> list[Table]:
    """Looked up at each erasure, since the features above this one declare their tables after it is imported."""
    return [table for table in reversed(metadata.sorted_tables) if "conversation_id" in table.c]


def _covered(table: Table, act: Act) -> ColumnElement[bool]:
    if act.erased_before is None:
        return table.c.conversation_id == act.conversation_id
    is_old = table.c.created_at < act.erased_before
    if table is not conversations:
        return is_old
    # A conversation stays while it has newer rows, such as a later hand-off, which can be erased only through it.
    newer_rows = (
        exists().where(other.c.conversation_id == table.c.id, other.c.created_at >= act.erased_before)
        for other in _erasable()
        if other is not table
    )
    return is_old & ~or_(*newer_rows)


def _scrub_sqlite(connection: Connection) -> None:
    """The file's `user_version` names the last erasure that was scrubbed, so one that a crash cut short is finished."""
    is_erasure = audit_events.c.type.in_((CONVERSATION_ERASED, RETENTION_APPLIED))
    last_erasure = connection.scalar(select(func.max(audit_events.c.id)).where(is_erasure)) or 0
    if connection.exec_driver_sql("PRAGMA user_version").scalar_one() >= last_erasure:
        return
    # `secure_delete` is not enough: a row that was once moved to another page leaves a copy in the old one.
    connection.exec_driver_sql("VACUUM")
    _empty_journal(connection)
    connection.exec_driver_sql(f"PRAGMA user_version = {last_erasure:d}")


def _empty_journal(connection: Connection) -> None:
    """A checkpoint waits for readers and writers, but gives up at once while another checkpoint runs."""
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
        if time.monotonic() > deadline:
            raise UnavailableError(NOT_SCRUBBED.format("another process is reading it"))
        time.sleep(0.05)
