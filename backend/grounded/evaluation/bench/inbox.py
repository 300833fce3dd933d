"""Opening an Inbox of many tickets, beside one with a hundredth of them."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from sqlalchemy import insert, select, update

from grounded.core.batches import batched
from grounded.desk import stored_drafts
from grounded.evaluation.bench.results import BenchResult, slow_down
from grounded.evaluation.bench.rig import Rig
from grounded.evaluation.bench.timing import medians_in_turns
from grounded.inbox import ArrivalStore, Inbox, Incoming, TicketFilter, messages, tickets
from grounded.platform.models.roles import LocalModels

OPENINGS = 30
LANES = ("ready", "look", "person")
DRAFT = [{"kind": kind, "text": "Some words of a reply. " * 4} for kind in ("greeting", "answer", "closing")]


def measure_inbox(rig: Rig) -> Iterator[BenchResult]:
    many = rig.large // 2
    with (
        rig.open_workspace(_filled(rig, many), LocalModels()) as large,
        rig.open_workspace(_filled(rig, many // 100), LocalModels()) as small,
    ):
        on_large, on_small = medians_in_turns(range(OPENINGS), partial(_open, large.inbox), partial(_open, small.inbox))
    note = f"Beside {many // 100:,}. All are open and drafted. It reads the counts and the first 50 of each lane."
    yield slow_down(f"Opening the Inbox at {many:,} tickets", on_large, on_small, 2, [note])


def _open(inbox: Inbox, _: int) -> None:
    inbox.counts(TicketFilter(assignee="ada", unassigned=True))
    for lane in LANES:
        inbox.page(TicketFilter(status="open", lane=lane, assignee="ada", unassigned=True), 50, None)


def _filled(rig: Rig, count: int) -> Path:
    folder, now = rig.new_folder(), datetime.now(UTC)
    arriving = (
        Incoming(str(number), f"customer{number}@example.com", now - timedelta(minutes=number), body=question)
        for number in range(count)
        for question in [rig.questions[number % len(rig.questions)]]
    )
    with closing(rig.open_database(folder)) as database:
        for batch in batched(arriving, 1000):
            ArrivalStore(database).add("api", list(batch), now)
        with database.write() as connection:
            connection.execute(update(messages).values(awaits=None))
            draft = {"parts": DRAFT, "offered": DRAFT, "earlier": DRAFT, "left_out": []}
            owners = connection.execute(select(*tickets.c["id", "conversation_id", "created_at"])).mappings()
            connection.execute(insert(stored_drafts), [{**owner, **draft} for owner in owners])
            for place, lane in enumerate(LANES):
                connection.execute(
                    update(tickets).where(tickets.c.number % len(LANES) == place).values(status="open", lane=lane)
                )
    return folder
