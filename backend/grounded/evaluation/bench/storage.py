"""How much the record grows with each question."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import anyio

from grounded.core.callers import COMMAND_LINE
from grounded.evaluation.bench.results import BenchResult
from grounded.evaluation.bench.rig import Rig
from grounded.verdict import Question

# Each table and index starts with an empty page, which would hold the first questions for nothing.
UNCOUNTED = 40
QUESTIONS = 120


def measure_storage(rig: Rig) -> Iterator[BenchResult]:
    data_dir = rig.copied_data_dir()
    before = _bytes_after(rig, data_dir, islice(cycle(rig.some_questions(UNCOUNTED)), UNCOUNTED))
    after = _bytes_after(rig, data_dir, islice(cycle(rig.some_questions(QUESTIONS)), QUESTIONS))
    note = f"The SQLite file's growth over {QUESTIONS} conversations of one question, with draft, gap and audit event."
    value = (after - before) / QUESTIONS / 1000
    yield BenchResult(work="Stored for a question in a conversation", value=value, unit="KB", target=8, notes=[note])


def converse(rig: Rig, data_dir: Path, questions: Iterable[str]) -> list[str]:
    """Asks each question in a conversation of its own, and returns their ids."""
    conversations = []
    with rig.open_workspace(data_dir, rig.models) as workspace:
        for text in questions:
            conversations.append(workspace.conversations.start(COMMAND_LINE).id)
            question = Question(text=text, conversation_id=conversations[-1], quote_only=True)
            anyio.run(workspace.ask.answer, question, COMMAND_LINE)
        while workspace.gaps.group():
            pass
    return conversations


def _bytes_after(rig: Rig, data_dir: Path, questions: Iterable[str]) -> int:
    converse(rig, data_dir, questions)
    with closing(rig.open_database(data_dir)) as database, database.read() as connection:
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(connection.exec_driver_sql(size).scalar_one())
