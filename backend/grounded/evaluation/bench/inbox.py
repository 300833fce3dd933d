"""Opening an Inbox of many tickets, beside one with a hundredth of them."""

from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from sqlalchemy import insert

from grounded.core.batches import batched
from grounded.core.values import id_of
from grounded.desk import stored_drafts
from grounded.evaluation.bench.results import BenchResult, slow_down
from grounded.evaluation.bench.rig import Rig
from grounded.evaluation.bench.timing import medians_in_turns
from grounded.inbox import Inbox, TicketFilter, messages, tickets
from grounded.platform.database.erasable import conversations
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
    """The rows are written straight to the database. Every seventh ticket is a colleague's."""
    folder, now = rig.new_folder(), datetime.now(UTC)
    with closing(rig.open_database(folder)) as database:
        for numbers in batched(range(count), 5000):
            rows = [_row(number, rig.questions[number % len(rig.questions)], now) for number in numbers]
            with database.write() as connection:
                for table in (conversations, tickets, messages, stored_drafts):
                    connection.execute(insert(table), rows)
    return folder


def _row(number: int, question: str, now: datetime) -> dict[str, object]:
    """The columns of a ticket, its conversation, its message and its draft. Each table takes its own."""
    return {
        **dict.fromkeys(("id", "conversation_id", "external_id"), id_of(str(number))),
        **dict.fromkeys(("created_at", "sent_at", "waiting_since"), now - timedelta(minutes=number)),
        **dict.fromkeys(("subject", "body", "folded_words"), question),
        **dict.fromkeys(("sender", "sender_name", "started_by"), f"customer{number}@example.com"),
        **dict.fromkeys(("parts", "offered", "earlier"), DRAFT),
        "left_out": [],
        "channel": "api",
        "kind": "customer",
        "status": "open",
        "lane": LANES[number % len(LANES)],
        "assignee": None if number % 7 else "bo",
        "note_due": False,
    }
