"""A backup or an export holds up no question. One that had to wait here would end as CANNOT_CONCLUDE."""

import pytest

from grounded.app import backup
from grounded.core.callers import LOCAL_USER
from tests.support.desk import COVERED, open_desk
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
