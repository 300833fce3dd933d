"""A backup or an export holds up no question. One that had to wait here would end as CANNOT_CONCLUDE."""

import pytest

from grounded.app import backup
from grounded.core.callers import LOCAL_USER
from grounded.desk.feedback.marks import Marks
from grounded.desk.gaps.likeness import Likeness
from grounded.desk.gaps.review import GapReview
from grounded.desk.gaps.store import GapStore
from grounded.desk.handoffs.handoffs import Handoffs
from tests.support.desk import COVERED, UNCOVERED, open_desk
from tests.support.documents import add
from tests.support.settings import settings_in


@pytest.fixture
def desk(tmp_path):
    with open_desk(settings_in(tmp_path / "data", embedding_model="none")) as desk:
        yield desk


def test_a_question_is_recorded_in_the_middle_of_a_backup(desk, tmp_path, monkeypatch):
    turns, insert = [], backup.insert

    def insert_after_a_question(table):
        turns.append(desk.ask(COVERED)["turn_id"])
        return insert(table)

    monkeypatch.setattr(backup, "insert", insert_after_a_question)
    backup.back_up(desk.workspace.server.directory, tmp_path / "backup.db")
    assert turns
    assert None not in turns


def test_a_question_is_recorded_in_the_middle_of_an_export(desk):
    lines = desk.workspace.audit.export(LOCAL_USER)
    next(lines)
    assert desk.ask(COVERED)["turn_id"]
    assert "audit_exported" in list(lines)[-1]


@pytest.mark.parametrize(
    ("sheet", "part", "step"),
    [
        ("cases", Marks, "page"),
        ("handoffs", Handoffs, "page"),
        ("activity", GapStore, "days"),
        ("gaps", Likeness, "embedded"),
        ("gaps", GapReview, "revised"),
    ],
)
def test_a_question_is_recorded_in_the_middle_of_a_sheets_slow_step(desk, monkeypatch, sheet, part, step):
    # The gaps then have a refusal to group, and to check against a new document.
    desk.ask(UNCOVERED)
    add(desk.workspace, {"shoes.md": "# Shoes\n\nShoes come in pairs."})
    turns, take_step = [], getattr(part, step)

    def step_after_a_question(*arguments):
        turns.append(desk.ask(COVERED)["turn_id"])
        return take_step(*arguments)

    monkeypatch.setattr(part, step, step_after_a_question)
    assert desk.client.get(f"/api/exports/{sheet}.csv").is_success
    assert turns
    assert None not in turns
