"""Proposals in the record."""

from datetime import datetime

from sqlalchemy import JSON, Column, ColumnElement, Connection, Index, Integer, Row, Table, Text, case, func, select

from grounded.approvals.types import Proposal, ProposalStatus, ToolOutcome
from grounded.core.values import Page
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import number_in, require_conversation
from grounded.platform.database.schema import UtcTime, metadata

proposals = Table(
    "proposals",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("tool_name", Text, nullable=False),
    Column("arguments", JSON, nullable=False),
    Column("reason", Text, nullable=False),
    Column("request", JSON),
    Column("state", Text, nullable=False),
    Column("decided_by", Text),
    Column("result", JSON),
    Column("conversation_id", Text, index=True),
    Column("created_at", UtcTime, nullable=False, index=True),
    Column("expires_at", UtcTime, nullable=False),
    Column("run_deadline", UtcTime),
    Column("reply", Text),
    Index(None, "state", "expires_at"),
)


class ProposalStore:
    """Only a pending proposal can be decided. Reading or deciding one takes the time, which its status depends on."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def require_conversation(self, conversation_id: str) -> None:
        """Raises `NotFoundError` for one that was erased or never was, as `add` does."""
        with self._database.read() as connection:
            require_conversation(connection, conversation_id)

    def add(self, proposal: Proposal) -> None:
        with self._database.write() as connection:
            add_proposal(connection, proposal)

    def get(self, proposal_id: str, now: datetime) -> Proposal | None:
        with self._database.read() as connection:
            row = connection.execute(select(proposals, status_at(now)).where(proposals.c.id == proposal_id)).first()
        return _proposal(row) if row else None

    def of_conversation(self, conversation_id: str, now: datetime) -> list[Proposal]:
        query = select(proposals, status_at(now)).where(proposals.c.conversation_id == conversation_id)
        with self._database.read() as connection:
            return list(map(_proposal, connection.execute(query.order_by(proposals.c.position))))

    def count_pending(self, now: datetime) -> int:
        waiting = select(func.count()).where(proposals.c.state == "pending", proposals.c.expires_at > now)
        with self._database.read() as connection:
            return connection.execute(waiting).scalar_one()

    def renew(self, proposal_id: str, now: datetime, expires_at: datetime) -> bool:
        """Whether this call renewed it."""
        change = proposals.update().where(proposals.c.id == proposal_id, status_at(now) == "expired")
        with self._database.write() as connection:
            return connection.execute(change.values(expires_at=expires_at)).rowcount == 1

    def page(self, now: datetime, *, status: ProposalStatus | None, limit: int, cursor: str | None) -> Page[Proposal]:
        """Newest first."""
        query = select(proposals, status_at(now)).order_by(proposals.c.position.desc()).limit(limit + 1)
        if status:
            query = query.where(status_at(now) == status)
        if cursor:
            query = query.where(proposals.c.position < number_in(cursor))
        with self._database.read() as connection:
            rows = connection.execute(query).all()
        next_cursor = str(rows[limit - 1].position) if len(rows) > limit else None
        return Page[Proposal](items=tuple(map(_proposal, rows[:limit])), next_cursor=next_cursor)

    def reject(self, proposal_id: str, by: str, now: datetime) -> bool:
        """Whether this call made the decision."""
        return self._decide(proposal_id, now, state="rejected", decided_by=by)

    def start(self, proposal_id: str, by: str, now: datetime, deadline: datetime) -> bool:
        """Whether this call made the decision. A run that has not finished by the deadline is `unknown`."""
        return self._decide(proposal_id, now, state="running", decided_by=by, run_deadline=deadline)

    def finish(self, proposal_id: str, outcome: ToolOutcome, reply: str | None) -> None:
        change = proposals.update().where(proposals.c.id == proposal_id)
        with self._database.write() as connection:
            connection.execute(change.values(state=outcome.status, result=outcome.result, reply=reply))

    def _decide(self, proposal_id: str, now: datetime, **decision: object) -> bool:
        change = proposals.update().where(proposals.c.id == proposal_id, status_at(now) == "pending")
        with self._database.write() as connection:
            return connection.execute(change.values(decision)).rowcount == 1


def add_proposal(connection: Connection, proposal: Proposal) -> None:
    require_conversation(connection, proposal.conversation_id)
    row = proposal.model_dump(exclude={"status", "values"})
    connection.execute(proposals.insert().values(**row, state=proposal.status))


def status_at(now: datetime) -> ColumnElement[str]:
    """`expired` and `unknown` follow from the time, so they need no process to survive and write them."""
    return case(
        ((proposals.c.state == "pending") & (proposals.c.expires_at <= now), "expired"),
        ((proposals.c.state == "running") & (proposals.c.run_deadline <= now), "unknown"),
        else_=proposals.c.state,
    ).label("status")


def _proposal(row: Row[tuple[object, ...]]) -> Proposal:
    return Proposal.model_validate(row, from_attributes=True)
