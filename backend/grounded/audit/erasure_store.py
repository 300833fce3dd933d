"""Erasing the text of questions from every table that holds any.

Such a table has the columns `conversation_id` and `created_at`. That is all that it takes to be erased.
"""

import threading
from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import ColumnElement, Table, delete, exists, func, or_, select

from grounded.audit.store import append_link, audit_details, audit_events
from grounded.audit.types import ERASURES, Act
from grounded.core.errors import UnavailableError
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import conversations
from grounded.platform.database.schema import metadata

NOT_SCRUBBED = "The text was erased, but its bytes are still in the database file ({}). The server will try again."
EVENTS_AT_A_TIME = 200

_LAST_ERASURE = select(func.max(audit_events.c.id)).where(audit_events.c.type.in_(ERASURES))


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

    def steps_to(self, cutoff: datetime) -> Iterator[datetime]:
        """Times that rise to the cutoff with a few hundred events between each two, so that no erasure takes long."""
        time = audit_details.c.created_at
        first = query = select(time).where(time < cutoff).order_by(time).offset(EVENTS_AT_A_TIME).limit(1)
        while True:
            with self._database.read() as connection:
                step = connection.scalar(query)
            yield step or cutoff
            if step is None:
                return
            query = first.where(time > step)

    def scrub(self) -> None:
        """Removes the bytes that erasures left in the database's files, where the database lets a client do so.

        The file's `user_version` names the last erasure that was scrubbed, so one that a crash cut short is finished.
        """
        if not self._database.is_sqlite:
            return
        with self._scrubbing:
            with self._database.read() as connection:
                last_erasure = connection.scalar(_LAST_ERASURE) or 0
                if connection.exec_driver_sql("PRAGMA user_version").scalar_one() >= last_erasure:
                    return
            try:
                self._database.scrub()
            except UnavailableError as error:
                raise UnavailableError(NOT_SCRUBBED.format(error)) from error
            with self._database.write() as connection:
                connection.exec_driver_sql(f"PRAGMA user_version = {last_erasure:d}")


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
