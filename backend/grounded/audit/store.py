"""The audit trail's tables."""

import json
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any

from sqlalchemy import BigInteger, Column, ColumnElement, Connection, Row, Table, Text, insert, select

from grounded.audit.chain import next_link
from grounded.audit.types import CONVERSATION_ERASED, Act, AuditFilter, Details, Link, StoredEvent
from grounded.platform.database.connections import Database
from grounded.platform.database.schema import UtcTime, metadata

ROWS_AT_A_TIME = 500

audit_events = Table(
    "audit_events",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("type", Text, nullable=False, index=True),
    Column("timestamp", UtcTime, nullable=False),
    Column("actor", Text, nullable=False, index=True),
    # Erasure deletes from every table that has a `conversation_id`, and must not delete from this one.
    Column("conversation", Text, index=True),
    Column("erased_before", UtcTime),
    Column("digest", Text),
    Column("previous", Text, nullable=False),
    Column("hash", Text, nullable=False),
)

audit_details = Table(
    "audit_details",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("salt", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("conversation_id", Text, index=True),
    Column("created_at", UtcTime, nullable=False, index=True),
)

_EVENTS = select(audit_events, audit_details.c.salt, audit_details.c.text).outerjoin(
    audit_details, audit_events.c.digest == audit_details.c.digest
)


class AuditStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def transaction(self) -> AbstractContextManager[object]:
        return self._database.write()

    def append(self, act: Act, details: Details) -> Link:
        with self._database.write() as connection:
            link = append_link(connection, act, details)
            # An answer that was still streaming when its conversation was erased must not bring the text back.
            if not _was_erased(connection, act.conversation_id):
                row = {"digest": link.digest, "conversation_id": act.conversation_id, "created_at": act.timestamp}
                connection.execute(insert(audit_details), row | details.model_dump())
            return link

    def newest(
        self, matching: AuditFilter, *, only_of: str | None, before: int | None, count: int
    ) -> list[StoredEvent]:
        query = _EVENTS.where(*_conditions(matching)).order_by(audit_events.c.id.desc()).limit(count)
        if only_of is not None:
            query = query.where(audit_events.c.actor == only_of)
        if before is not None:
            query = query.where(audit_events.c.id < before)
        with self._database.read() as connection:
            return [_event(row) for row in connection.execute(query)]

    def in_order(self, matching: AuditFilter) -> Iterator[StoredEvent]:
        """Holds no transaction between batches: a slow download would keep erased text in SQLite's journal."""
        first = query = _EVENTS.where(*_conditions(matching)).order_by(audit_events.c.id).limit(ROWS_AT_A_TIME)
        while True:
            with self._database.read() as connection:
                rows = connection.execute(query).all()
            yield from map(_event, rows)
            if len(rows) < ROWS_AT_A_TIME:
                return
            query = first.where(audit_events.c.id > rows[-1].id)

    def types(self) -> list[str]:
        with self._database.read() as connection:
            return sorted(connection.scalars(select(audit_events.c.type).distinct()))


def append_link(connection: Connection, act: Act, details: Details | None) -> Link:
    """Needs a write transaction, which is what keeps one chain across processes."""
    last = connection.execute(select(audit_events).order_by(audit_events.c.id.desc()).limit(1)).first()
    link = next_link(_link(last) if last else None, act, details)
    row = link.model_dump(exclude={"position", "conversation_id"})
    connection.execute(insert(audit_events), row | {"id": link.position, "conversation": link.conversation_id})
    return link


def _was_erased(connection: Connection, conversation_id: str | None) -> bool:
    if conversation_id is None:
        return False
    erasures = _conditions(AuditFilter(type=CONVERSATION_ERASED, conversation_id=conversation_id))
    return connection.scalar(select(audit_events.c.id).where(*erasures).limit(1)) is not None


def _conditions(matching: AuditFilter) -> Iterator[ColumnElement[bool]]:
    if matching.type:
        yield audit_events.c.type == matching.type
    if matching.actor:
        yield audit_events.c.actor.regexp_match(f"^{_in_any_case(matching.actor)}$")
    if matching.conversation_id:
        yield audit_events.c.conversation == matching.conversation_id
    if matching.since:
        yield audit_events.c.timestamp >= matching.since
    if matching.until:
        yield audit_events.c.timestamp < matching.until
    if matching.text:
        # The details are JSON, in which quotes, backslashes and line breaks are escaped.
        pattern = _in_any_case(json.dumps(matching.text, ensure_ascii=False)[1:-1])
        yield audit_details.c.text.regexp_match(pattern) | audit_events.c.actor.regexp_match(pattern)


def _in_any_case(text: str) -> str:
    """A pattern that both databases read alike. SQLite knows the cases of ASCII only, as may PostgreSQL's locale."""
    cases = ({form for form in (letter, letter.lower(), letter.upper()) if len(form) == 1} for letter in text)
    return "".join(f"[{re.escape(''.join(sorted(forms)))}]" for forms in cases)


def _link(row: Row[Any]) -> Link:
    return Link.model_validate({**row._mapping, "position": row.id, "conversation_id": row.conversation})


def _event(row: Row[Any]) -> StoredEvent:
    details = None if row.text is None else Details(text=row.text, salt=row.salt)
    return StoredEvent(link=_link(row), details=details)
