"""Tables that hold a customer's words, and so are erased with their conversation or by retention."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Index,
    Integer,
    Select,
    Table,
    Text,
    delete,
    insert,
    select,
    update,
)

from grounded.core.errors import InvalidInputError, NotFoundError
from grounded.core.values import Frozen, Page
from grounded.platform.database.connections import Database
from grounded.platform.database.schema import UtcTime, metadata

Value = TypeVar("Value", bound=Frozen)
# Any number of nine digits fits PostgreSQL's integer.
CURSOR_DIGITS = 9


def erasable_table(name: str, *columns: Column[Any] | Index) -> Table:
    """A table with the two columns by which erasure and retention find its rows, which are numbered as they come."""
    return Table(
        name,
        metadata,
        Column("number", Integer, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("conversation_id", Text, index=True),
        Column("created_at", UtcTime, nullable=False, index=True),
        *columns,
    )


# Each turn writes this row anew, which moves it to the top of the list and makes retention keep it as long as the turn.
conversations = erasable_table(
    "conversations",
    Column("started_by", Text, nullable=False),
    Column("version", Integer, nullable=False, server_default="0"),
)


def require_conversation(connection: Connection, conversation_id: str | None) -> None:
    """Called by each writer, so that a slow request cannot put text back after its conversation was erased."""
    found = select(conversations.c.id).where(conversations.c.id == conversation_id)
    if conversation_id is not None and connection.scalar(found) is None:
        raise NotFoundError("That conversation has been erased.")


class Rows(Generic[Value]):
    """The rows of an erasable table as values, listed newest first."""

    def __init__(
        self, database: Database, table: Table, kind: type[Value], computed: Sequence[ColumnElement[Any]] = ()
    ) -> None:
        """`computed` has a labelled expression for each field of the value that the table does not hold."""
        self._database = database
        self._table = table
        self._kind = kind
        self._rows = select(table, *computed)

    def put(self, value: Value) -> None:
        row = value.model_dump(include=set(self._table.c.keys()))
        with self._database.write() as connection:
            require_conversation(connection, row["conversation_id"])
            if not connection.execute(update(self._table).where(self._table.c.id == row["id"]), row).rowcount:
                connection.execute(insert(self._table), row)

    def get(self, row_id: str) -> Value | None:
        with self._database.read() as connection:
            return self._first(connection, self._rows.where(self._table.c.id == row_id))

    def remove(self, row_id: str) -> Value | None:
        with self._database.write() as connection:
            value = self._first(connection, self._rows.where(self._table.c.id == row_id))
            connection.execute(delete(self._table).where(self._table.c.id == row_id))
            return value

    def newest(self, conditions: Sequence[ColumnElement[bool]], limit: int, cursor: str | None) -> Page[Value]:
        number = self._table.c.number
        query = self._rows.where(*conditions).order_by(number.desc()).limit(limit + 1)
        if cursor:
            query = query.where(number < number_in(cursor))
        with self._database.read() as connection:
            rows = connection.execute(query).mappings().all()
        return Page(
            items=tuple(self._kind.model_validate(row) for row in rows[:limit]),
            next_cursor=str(rows[limit - 1]["number"]) if len(rows) > limit else None,
        )

    def _first(self, connection: Connection, query: Select[Any]) -> Value | None:
        row = connection.execute(query).mappings().first()
        return None if row is None else self._kind.model_validate(row)


def number_in(cursor: str) -> int:
    if not cursor.isdecimal() or len(cursor) > CURSOR_DIGITS:
        raise InvalidInputError("The cursor is not one that this list gave out. Start again from the first page.")
    return int(cursor)
