"""Refused requests and their gaps in the record."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Index,
    LargeBinary,
    Text,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from grounded.desk.conversations.tables import turns
from grounded.desk.gaps.grouping import AskedQuestion, packed, unpacked
from grounded.desk.gaps.types import Day, Refusal, RefusalGroup
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import erasable_table
from grounded.verdict import Verdict

refusals = erasable_table(
    "refusals",
    Column("gap_id", Text),
    Column("request", Text, nullable=False),
    Column("audience", Text, nullable=False),
    Column("basis", Text, nullable=False),
    Column("seen", JSON, nullable=False),
    Column("diagnosis", JSON, nullable=False),
    Index(None, "gap_id", "created_at"),
)

gap_founders = erasable_table(
    "gap_founders",
    Column("space", Text, nullable=False),
    Column("vector", LargeBinary, nullable=False),
)


class GapStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ungrouped(self, space: str) -> dict[str, str]:
        """The requests, by id and oldest first, that belong to no gap whose founder has a vector in this space."""
        founded = exists().where(gap_founders.c.id == refusals.c.gap_id, gap_founders.c.space == space)
        query = select(refusals.c.id, refusals.c.request).where(~founded).order_by(refusals.c.number)
        with self._database.read() as connection:
            return {row.id: row.request for row in connection.execute(query)}

    def founders(self, space: str) -> list[AskedQuestion]:
        query = (
            select(*gap_founders.c["id", "vector"], refusals.c.request)
            .join(refusals, refusals.c.id == gap_founders.c.id)
            .where(gap_founders.c.space == space)
        )
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(gap_founders.c.number))
            return [AskedQuestion(row.id, row.request, unpacked(row.vector)) for row in rows]

    def place(self, founders: Mapping[str, AskedQuestion], space: str) -> None:
        """Takes each refusal's founder, whose id the gap has."""
        moves = [{"refusal": refusal_id, "gap_id": founder.id} for refusal_id, founder in founders.items()]
        new = [refusal_id for refusal_id, founder in founders.items() if founder.id == refusal_id]
        founding = select(*refusals.c["id", "conversation_id", "created_at"]).where(refusals.c.id.in_(new))
        with self._database.write() as connection:
            connection.execute(update(refusals).where(refusals.c.id == bindparam("refusal")), moves)
            connection.execute(delete(gap_founders).where(gap_founders.c.id.in_(founders)))
            # Read in this transaction, so that a refusal erased in the meantime leaves no vector behind.
            if rows := connection.execute(founding.order_by(refusals.c.number)).mappings().all():
                vectors = [{**row, "space": space, "vector": packed(founders[row["id"]].vector)} for row in rows]
                connection.execute(insert(gap_founders), vectors)

    def most_frequent(self, since: datetime, limit: int) -> tuple[list[RefusalGroup], int]:
        """The largest groups of the period, and how many there are in all."""
        query = (
            select(refusals.c.gap_id, func.count().over().label("total"))
            .add_columns(func.min(refusals.c.created_at).label("first"), func.max(refusals.c.created_at).label("last"))
            .where(refusals.c.gap_id.is_not(None), refusals.c.created_at >= since)
            .group_by(refusals.c.gap_id)
            .order_by(func.count().desc(), func.max(refusals.c.number).desc())
            .limit(limit)
        )
        with self._database.read() as connection:
            gaps = connection.execute(query).all()
            wordings = _wordings(connection, [gap.gap_id for gap in gaps], since)
        groups = [RefusalGroup(gap.gap_id, gap.first, gap.last, wordings[gap.gap_id]) for gap in gaps]
        return groups, gaps[0].total if gaps else 0

    def revise(self, revised: Sequence[Refusal]) -> None:
        with self._database.write() as connection:
            for refusal in revised:
                row = refusal.model_dump(mode="json", include={"diagnosis", "seen", "basis"})
                connection.execute(update(refusals).where(refusals.c.id == refusal.id), row)

    def days(self, since: datetime) -> list[Day]:
        """Only those on which something was asked."""
        counted = {verdict.lower(): turns.c.verdict == verdict.value for verdict in Verdict}
        counted |= {use: turns.c.draft_use == use for use in ("copied_unchanged", "copied_edited")}
        day = func.date(turns.c.created_at).label("day")
        counts = (func.count(case((condition, 1))).label(name) for name, condition in counted.items())
        query = select(day, *counts).where(turns.c.created_at >= since).group_by(day)
        with self._database.read() as connection:
            return [Day.model_validate(row) for row in connection.execute(query).mappings()]


def _wordings(connection: Connection, gap_ids: Sequence[str], since: datetime) -> dict[str, list[tuple[Refusal, int]]]:
    counted = (
        select(func.max(refusals.c.number).label("latest"), func.count().label("times"))
        .where(refusals.c.gap_id.in_(gap_ids), refusals.c.created_at >= since)
        .group_by(*refusals.c["gap_id", "request", "audience"])
        .subquery()
    )
    query = select(refusals, counted.c.times).join(counted, counted.c.latest == refusals.c.number)
    wordings = defaultdict(list)
    for row in connection.execute(query.order_by(refusals.c.number.desc())).mappings():
        wordings[row["gap_id"]].append((Refusal.model_validate(row), row["times"]))
    return wordings
