"""Refused requests and their gaps in the record."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

import numpy as np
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
from grounded.desk.gaps.types import Day, Placement, Refusal, RefusalGroup
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import erasable_table
from grounded.platform.models.types import Floats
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

# Half precision is ample for grouping, and halves what each round of it reads.
STORED_FLOAT = np.dtype("<f2")
WORDINGS_PER_GAP = 6


class GapStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ungrouped(self, space: str) -> dict[str, str]:
        """The requests, by id and oldest first, that belong to no gap whose founder has a vector in this space."""
        founded = exists().where(gap_founders.c.id == refusals.c.gap_id, gap_founders.c.space == space)
        query = select(refusals.c.id, refusals.c.request).where(~founded).order_by(refusals.c.number)
        with self._database.read() as connection:
            return {row.id: row.request for row in connection.execute(query)}

    def founders(self, space: str) -> dict[str, Floats]:
        query = select(*gap_founders.c["id", "vector"]).where(gap_founders.c.space == space)
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(gap_founders.c.number))
            return {row.id: np.frombuffer(row.vector, STORED_FLOAT).astype(np.float32) for row in rows}

    def place(self, placements: Mapping[str, Placement], space: str) -> None:
        vectors = {
            refusal_id: placement.vector.astype(STORED_FLOAT).tobytes()
            for refusal_id, placement in placements.items()
            if placement.vector is not None
        }
        moves = [{"refusal": refusal_id, "gap_id": placement.gap_id} for refusal_id, placement in placements.items()]
        founding = select(*refusals.c["id", "conversation_id", "created_at"]).where(refusals.c.id.in_(vectors))
        with self._database.write() as connection:
            connection.execute(update(refusals).where(refusals.c.id == bindparam("refusal")), moves)
            connection.execute(delete(gap_founders).where(gap_founders.c.id.in_(placements)))
            # Read in this transaction, so that a refusal erased in the meantime leaves no vector behind.
            if rows := connection.execute(founding.order_by(refusals.c.number)).mappings().all():
                founders = [{**row, "space": space, "vector": vectors[row["id"]]} for row in rows]
                connection.execute(insert(gap_founders), founders)

    def most_frequent(self, since: datetime, limit: int) -> tuple[list[RefusalGroup], int]:
        """The largest groups of the period, and how many there are in all."""
        size, latest = func.count().label("size"), func.max(refusals.c.number).label("latest")
        query = (
            select(refusals.c.gap_id, size, latest, func.count().over().label("total"))
            .add_columns(func.min(refusals.c.created_at).label("first"), func.max(refusals.c.created_at).label("last"))
            .where(refusals.c.gap_id.is_not(None), refusals.c.created_at >= since)
            .group_by(refusals.c.gap_id)
            .order_by(size.desc(), latest.desc())
            .limit(limit)
        )
        with self._database.read() as connection:
            gaps = connection.execute(query).all()
            rows = connection.execute(select(refusals).where(refusals.c.number.in_([gap.latest for gap in gaps])))
            latest_of = {row["gap_id"]: Refusal.model_validate(row) for row in rows.mappings()}
            wordings = _commonest_wordings(connection, latest_of, since)
        groups = [
            RefusalGroup(gap.gap_id, gap.size, gap.first, gap.last, latest_of[gap.gap_id], wordings[gap.gap_id])
            for gap in gaps
        ]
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


def _commonest_wordings(connection: Connection, gap_ids: Collection[str], since: datetime) -> dict[str, list[str]]:
    query = (
        select(refusals.c.gap_id, refusals.c.request)
        .where(refusals.c.gap_id.in_(gap_ids), refusals.c.created_at >= since)
        .group_by(refusals.c.gap_id, refusals.c.request)
        .order_by(func.count().desc(), func.min(refusals.c.number))
    )
    wordings: dict[str, list[str]] = defaultdict(list)
    for gap_id, request in connection.execute(query):
        if len(wordings[gap_id]) < WORDINGS_PER_GAP:
            wordings[gap_id].append(request)
    return wordings
