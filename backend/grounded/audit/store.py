"""The audit trail's tables."""

import json
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Column, ColumnElement, Connection, Row, Select, Table, Text, delete, insert, select

from grounded.audit.chain import next_link
from grounded.audit.types import CONVERSATION_ERASED, Act, AuditFilter, Details, Link, StoredEvent
from grounded.core.callers import Caller
from grounded.platform.database.connections import Database
from grounded.platform.database.packed import PackedText, Unpacked
from grounded.platform.database.schema import OF_THE_SERVER, UtcTime, metadata

ROWS_AT_A_TIME = 500


class ChainTables(NamedTuple):
    events: Table
    details: Table


def _chain_tables(prefix: str, *erased_by: Column[Any], info: dict[str, str]) -> ChainTables:
    events = Table(
        f"{prefix}_events",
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
        info=info,
    )
    details = Table(
        f"{prefix}_details",
        metadata,
        Column("digest", Text, primary_key=True),
        Column("salt", Text, nullable=False),
        Column("text", PackedText, nullable=False),
        *erased_by,
        Column("created_at", UtcTime, nullable=False, index=True),
        info=info,
    )
    return ChainTables(events, details)


WORKSPACE_CHAIN = _chain_tables("audit", Column("conversation_id", Text, index=True), info={})
SERVER_CHAIN = _chain_tables("server_audit", info=OF_THE_SERVER)
audit_events, audit_details = WORKSPACE_CHAIN


class AuditStore:
    def __init__(self, database: Database, chain: ChainTables = WORKSPACE_CHAIN) -> None:
        self._database = database
        self._events, self._details = chain

    def transaction(self) -> AbstractContextManager[object]:
        return self._database.write()

    def append(self, act: Act, details: Details) -> Link:
        with self._database.write() as connection:
            link = append_link(connection, act, details, self._events)
            # An answer that was still streaming when its conversation was erased must not bring the text back.
            if not _was_erased(connection, act.conversation_id):
                row = {"digest": link.digest, "conversation_id": act.conversation_id, "created_at": act.timestamp}
                connection.execute(insert(self._details), row | details.model_dump())
            return link

    def erase_details(self, act: Act) -> None:
        """Those from before the act's `erased_before`. If there were any, the act joins the chain."""
        old = delete(self._details).where(self._details.c.created_at < act.erased_before)
        with self._database.write() as connection:
            if connection.execute(old).rowcount:
                append_link(connection, act, None, self._events)

    def newest(
        self, matching: AuditFilter, *, only_of: Caller | None, before: int | None, count: int
    ) -> list[StoredEvent]:
        query = self._matching(matching).order_by(self._events.c.id.desc()).limit(count)
        if only_of is not None:
            query = query.where(self._events.c.actor == only_of.name)
        if only_of is not None and only_of.since:
            query = query.where(self._events.c.timestamp >= only_of.since)
        if before is not None:
            query = query.where(self._events.c.id < before)
        with self._database.read() as connection:
            return [_event(row) for row in connection.execute(query)]

    def in_order(self, matching: AuditFilter) -> Iterator[StoredEvent]:
        """Holds no transaction between batches: a slow download would keep erased text in SQLite's journal."""
        first = query = self._matching(matching).order_by(self._events.c.id).limit(ROWS_AT_A_TIME)
        while True:
            with self._database.read() as connection:
                rows = connection.execute(query).all()
            yield from map(_event, rows)
            if len(rows) < ROWS_AT_A_TIME:
                return
            query = first.where(self._events.c.id > rows[-1].id)

    def types(self) -> list[str]:
        with self._database.read() as connection:
            return sorted(connection.scalars(select(self._events.c.type).distinct()))

    def _matching(self, matching: AuditFilter) -> Select[Any]:
        events, details = self._events, self._details
        joined = select(events, details.c.salt, details.c.text).outerjoin(details, events.c.digest == details.c.digest)
        return joined.where(*_conditions(matching, events, details))


def append_link(connection: Connection, act: Act, details: Details | None, events: Table = audit_events) -> Link:
    """Needs a write transaction, which is what keeps one chain across processes."""
    last = connection.execute(select(events).order_by(events.c.id.desc()).limit(1)).first()
    link = next_link(_link(last) if last else None, act, details)
    row = link.model_dump(exclude={"position", "conversation_id"})
    connection.execute(insert(events), row | {"id": link.position, "conversation": link.conversation_id})
    return link


def _was_erased(connection: Connection, conversation_id: str | None) -> bool:
    if conversation_id is None:
        return False
    erasures = _conditions(AuditFilter(type=CONVERSATION_ERASED, conversation_id=conversation_id), *WORKSPACE_CHAIN)
    return connection.scalar(select(audit_events.c.id).where(*erasures).limit(1)) is not None


def _conditions(matching: AuditFilter, events: Table, details: Table) -> Iterator[ColumnElement[bool]]:
    if matching.type:
        yield events.c.type == matching.type
    if matching.actor:
        yield events.c.actor.regexp_match(f"^{_in_any_case(matching.actor)}$")
    if matching.conversation_id:
        yield events.c.conversation == matching.conversation_id
    if matching.since:
        yield events.c.timestamp >= matching.since
    if matching.until:
        yield events.c.timestamp < matching.until
    if matching.text:
        # The details are JSON, in which quotes, backslashes and line breaks are escaped.
        pattern = _in_any_case(json.dumps(matching.text, ensure_ascii=False)[1:-1])
        yield Unpacked(details.c.text).regexp_match(pattern) | events.c.actor.regexp_match(pattern)


def _in_any_case(text: str) -> str:
    """A pattern that both databases read alike. SQLite knows the cases of ASCII only, as may PostgreSQL's locale."""
    cases = ({form for form in (letter, letter.lower(), letter.upper()) if len(form) == 1} for letter in text)
    return "".join(f"[{re.escape(''.join(sorted(forms)))}]" for forms in cases)


def _link(row: Row[Any]) -> Link:
    return Link.model_validate({**row._mapping, "position": row.id, "conversation_id": row.conversation})


def _event(row: Row[Any]) -> StoredEvent:
    details = None if row.text is None else Details(text=row.text, salt=row.salt)
    return StoredEvent(link=_link(row), details=details)
