"""Trials, their tickets and the applied threshold in the record."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    Index,
    Integer,
    LargeBinary,
    Select,
    Table,
    Text,
    case,
    delete,
    func,
    insert,
    select,
    update,
)

from grounded.core.values import id_of
from grounded.desk.gaps.grouping import AskedQuestion, packed, unpacked
from grounded.desk.history.types import PastTicket
from grounded.desk.suggestions.store import solved_tickets
from grounded.desk.trial.types import AppliedThreshold, Rating, Trial, TrialDraft, TrialTicket
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import erasable_table
from grounded.platform.database.schema import UtcTime, metadata

trials = erasable_table(
    "trials",
    *(Column(name, Text, nullable=False) for name in ("name", "tickets_digest", "started_by")),
    Column("given", Integer, nullable=False),
    Column("cancelled", Boolean, nullable=False),
    Column("earlier_id", Text),
    Column("problem", Text),
)

trial_tickets = erasable_table(
    "trial_tickets",
    Column("trial_id", Text, nullable=False),
    Column("position", Integer, nullable=False),
    Column("ticket_key", Text, nullable=False),
    Column("ticket", JSON, nullable=False),
    Column("taken_at", UtcTime),
    Column("is_run", Boolean, nullable=False),
    Column("draft", JSON(none_as_null=True)),
    Column("topic", Text),
    # Set where this ticket's open request is the first of its topic.
    Column("topic_vector", LargeBinary),
    Column("rating", Text),
    Index(None, "trial_id", "is_run", "position"),
)

applied_thresholds = Table(
    "applied_thresholds",
    metadata,
    Column("strictness", Text, primary_key=True),
    Column("value", Float, nullable=False),
    *(Column(name, Text, nullable=False) for name in ("weights_id", "trial_id", "applied_by")),
    Column("applied_at", UtcTime, nullable=False),
)

_tickets = trial_tickets.c
MOST_LISTED = 100


class DueTicket(NamedTuple):
    trial_id: str
    position: int
    ticket: PastTicket


class TrialStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, trial_id: str, tickets: Mapping[str, PastTicket], created_at: datetime, **facts: object) -> None:
        """The tickets come in the order in which they are run and rated."""
        digest = id_of(*tickets)
        same = select(trials.c.id).where(trials.c.tickets_digest == digest).order_by(trials.c.number.desc()).limit(1)
        rows = [
            {"id": id_of(trial_id, key), "position": position, "ticket_key": key, "ticket": ticket.model_dump()}
            for position, (key, ticket) in enumerate(tickets.items(), start=1)
        ]
        with self._database.write() as connection:
            own = {"id": trial_id, "tickets_digest": digest, "earlier_id": connection.scalar(same), "cancelled": False}
            connection.execute(insert(trials).values(created_at=created_at, **own, **facts))
            connection.execute(
                insert(trial_tickets).values(trial_id=trial_id, created_at=created_at, is_run=False), rows
            )

    def get(self, trial_id: str) -> Trial | None:
        return next(iter(self._trials(_summaries().where(trials.c.id == trial_id))), None)

    def newest(self) -> list[Trial]:
        return self._trials(_summaries().order_by(trials.c.number.desc()).limit(MOST_LISTED))

    def change(self, trial_id: str, **values: object) -> None:
        with self._database.write() as connection:
            connection.execute(update(trials).where(trials.c.id == trial_id).values(values))

    def remove(self, trial_id: str) -> None:
        with self._database.write() as connection:
            connection.execute(delete(trial_tickets).where(_tickets.trial_id == trial_id))
            connection.execute(delete(trials).where(trials.c.id == trial_id))

    def past_tickets(self, trial_id: str) -> dict[str, PastTicket]:
        query = select(*_tickets["ticket_key", "ticket"]).where(_tickets.trial_id == trial_id)
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(_tickets.position))
            return {row.ticket_key: PastTicket.model_validate(row.ticket) for row in rows}

    def take(self, trial_id: str | None, now: datetime, given_up_before: datetime) -> DueTicket | None:
        """The next that no process is running. Without an id, of the oldest trial that has one."""
        running = select(trials.c.id).where(~trials.c.cancelled, *([trials.c.id == trial_id] if trial_id else ()))
        is_free = _tickets.taken_at.is_(None) | (_tickets.taken_at < given_up_before)
        query = select(trial_tickets).where(_tickets.trial_id.in_(running), ~_tickets.is_run, is_free)
        query = query.order_by(_tickets.number).limit(1)
        with self._database.read() as connection:
            if connection.execute(query).first() is None:
                return None
        with self._database.write() as connection:
            if (row := connection.execute(query).first()) is None:
                return None
            connection.execute(update(trial_tickets).where(_tickets.id == row.id).values(taken_at=now))
        return DueTicket(row.trial_id, row.position, PastTicket.model_validate(row.ticket))

    def note_problem(self, due: DueTicket, problem: str) -> None:
        with self._database.write() as connection:
            self._change_ticket(due.trial_id, due.position, taken_at=None)
            connection.execute(update(trials).where(trials.c.id == due.trial_id).values(problem=problem))

    def finish(
        self, due: DueTicket, draft: TrialDraft, rating: Rating | None, topic: AskedQuestion | None, *, founds: bool
    ) -> None:
        with self._database.write():
            self.change(due.trial_id, problem=None)
            self._change_ticket(
                due.trial_id,
                due.position,
                is_run=True,
                draft=draft.model_dump(mode="json"),
                rating=rating,
                topic=topic and topic.text,
                topic_vector=packed(topic.vector) if topic and founds else None,
            )

    def rate(self, trial_id: str, position: int, rating: Rating) -> None:
        self._change_ticket(trial_id, position, rating=rating)

    def topic_founders(self, trial_id: str) -> list[AskedQuestion]:
        query = select(*_tickets["id", "topic", "topic_vector"]).where(_tickets.topic_vector.is_not(None))
        with self._database.read() as connection:
            rows = connection.execute(query.where(_tickets.trial_id == trial_id).order_by(_tickets.position))
            return [AskedQuestion(row.id, row.topic, unpacked(row.topic_vector)) for row in rows]

    def topics(self, trial_id: str) -> dict[int, str]:
        query = select(*_tickets["position", "topic"]).where(_tickets.trial_id == trial_id, _tickets.topic.is_not(None))
        with self._database.read() as connection:
            return {row.position: row.topic for row in connection.execute(query)}

    def run_tickets(self, trial_id: str | None, position: int | None = None) -> list[TrialTicket]:
        """In their random order, and without the earlier trial's drafts."""
        query = select(*_tickets["position", "ticket", "draft", "rating"]).order_by(_tickets.position)
        wanted = [
            _tickets.trial_id == trial_id,
            _tickets.is_run,
            *([_tickets.position == position] if position else ()),
        ]
        with self._database.read() as connection:
            return [_trial_ticket(row) for row in connection.execute(query.where(*wanted))]

    def count_imported(self, trial_id: str) -> int:
        imported = select(func.count()).join_from(
            trial_tickets, solved_tickets, solved_tickets.c.id == _tickets.ticket_key
        )
        with self._database.read() as connection:
            return connection.scalar(imported.where(_tickets.trial_id == trial_id, _tickets.is_run)) or 0

    def threshold(self) -> AppliedThreshold | None:
        with self._database.read() as connection:
            row = connection.execute(select(applied_thresholds)).mappings().first()
        return None if row is None else AppliedThreshold.model_validate(row)

    def put_threshold(self, applied: AppliedThreshold | None) -> None:
        with self._database.write() as connection:
            connection.execute(delete(applied_thresholds))
            if applied:
                connection.execute(insert(applied_thresholds), applied.model_dump())

    def _trials(self, query: Select[Any]) -> list[Trial]:
        with self._database.read() as connection:
            return [Trial.model_validate(row) for row in connection.execute(query).mappings()]

    def _change_ticket(self, trial_id: str, position: int, **values: object) -> None:
        with self._database.write() as connection:
            ticket = update(trial_tickets).where(_tickets.trial_id == trial_id, _tickets.position == position)
            connection.execute(ticket.values(values))


def _summaries() -> Select[Any]:
    own = select(func.count()).where(_tickets.trial_id == trials.c.id)
    drawn, run, rated = (
        query.scalar_subquery() for query in (own, own.where(_tickets.is_run), own.where(_tickets.rating.is_not(None)))
    )
    status = case((run == drawn, "done"), (trials.c.cancelled, "cancelled"), else_="running")
    return select(trials, status.label("status"), drawn.label("drawn"), run.label("run"), rated.label("rated"))


def _trial_ticket(row: Any) -> TrialTicket:
    past = PastTicket.model_validate(row.ticket)
    return TrialTicket(
        position=row.position,
        subject=past.subject,
        message=past.message,
        sent_reply="\n\n———\n\n".join(past.replies),
        draft=row.draft,
        earlier=None,
        rating=row.rating,
    )
