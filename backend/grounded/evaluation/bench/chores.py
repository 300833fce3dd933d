"""How long questions take while a large record is erased from, backed up or exported."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from sqlalchemy import inspect

from grounded.evaluation.bench.results import BenchResult, duration
from grounded.evaluation.bench.rig import Rig
from grounded.evaluation.bench.server import serving
from grounded.evaluation.bench.storage import converse
from grounded.evaluation.bench.timing import seconds

QUIET_QUESTIONS = 12
COPIED_TABLES = ("conversations", "turns", "turn_answers", "drafts", "audit_details", "audit_events")
IDS = ("id", "conversation_id", "first_turn_id", "draft_id", "conversation", "digest")


def measure_chores(rig: Rig) -> Iterator[BenchResult]:
    turns, [question], data_dir = rig.large // 2, rig.some_questions(1), rig.copied_data_dir()
    [conversation] = converse(rig, data_dir, [question])
    _multiply(rig, data_dir, conversation, turns)
    with serving(rig, data_dir) as server:
        server.wait_for_models()
        ask = partial(server.ask, question)
        ask()
        quiet = max(seconds(ask) for _ in range(QUIET_QUESTIONS))
        chores = {
            "an erasure": partial(server.drain, "DELETE", f"/api/conversations/{conversation}-{turns // 2}"),
            "a backup": partial(server.run_command, "backup", str(data_dir / "backup.db")),
            "an export of the audit trail": partial(server.drain, "GET", "/api/audit/export"),
        }
        for name, chore in chores.items():
            took, waits = _meanwhile(chore, ask)
            note = f"Of {len(waits)}, in the {duration(took)} that it took. Undisturbed, {duration(quiet)}."
            work = f"The slowest verdict during {name}, at {turns:,} turns"
            yield BenchResult(work=work, value=max(waits), unit="s", notes=[note])


def _meanwhile(chore: Callable[[], object], ask: Callable[[], object]) -> tuple[float, list[float]]:
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(seconds, chore)
        waits = [seconds(ask)]
        while not running.done():
            waits.append(seconds(ask))
        return running.result(), waits


def _multiply(rig: Rig, data_dir: Path, conversation: str, copies: int) -> None:
    """Copies a conversation's rows under new ids. The copied events do not chain, which no chore here looks at."""
    numbers = f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {copies:d})"
    with closing(rig.open_database(data_dir)) as database, database.write() as connection:
        for table in COPIED_TABLES:
            names = [column["name"] for column in inspect(connection).get_columns(table) if column["name"] != "number"]
            values = {name: f"{name} || '-' || n" if name in IDS else name for name in names}
            owner = "conversation_id"
            if table == "audit_events":
                values["id"], owner = "(SELECT max(id) FROM audit_events) + n", "conversation"
            original = f"SELECT * FROM {table} WHERE {owner} = ? ORDER BY rowid LIMIT 1"
            rows = f"SELECT {', '.join(values.values())} FROM ({original}), copies"
            connection.exec_driver_sql(f"{numbers} INSERT INTO {table} ({', '.join(names)}) {rows}", (conversation,))
