"""`grounded user`, `audit`, `backup` and `restore`."""

import json
import sqlite3
from contextlib import closing

import pytest
from pydantic import SecretStr
from sqlalchemy import select

from grounded.app.backup import back_up, restore
from grounded.app.tables import metadata
from grounded.app.wiring import open_database, open_server, open_workspace
from grounded.core.callers import LOCAL_USER
from grounded.core.errors import ConflictError, InvalidInputError, UnavailableError
from grounded.verdict.types import Verdict
from tests.support.accounts import PASSWORD, bearer
from tests.support.documents import add, ask
from tests.support.server import grounded
from tests.support.services import free_port
from tests.support.settings import settings_in
from tests.support.traffic import REFUNDS

QUESTIONS = ("How long does a refund take?", "Can I bring a dog?")


def rows(settings):
    with closing(open_database(settings)) as database, database.read() as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in metadata.sorted_tables
        }


def test_accounts_made_by_command_apply_to_a_running_server(settings, client, command):
    added = grounded(settings, "user", "add", "ada", "--role", "admin", "--password-stdin", stdin=f"{PASSWORD}\r\n")
    assert added.returncode == 0, added.stderr
    assert client.get("/api/documents").status_code == 401
    [token] = command(settings, "user", "token", "ada").stdout.splitlines()
    assert client.get("/api/documents", headers={"Authorization": f"Bearer {token}"}).status_code == 200
    assert client.post("/api/session", json={"name": "ada", "password": PASSWORD}).status_code == 200


def test_serve_refuses_to_answer_for_other_hosts_until_there_is_an_account(tmp_path):
    refused = grounded(settings_in(tmp_path, allowed_hosts="help.example"), "serve", "--port", free_port())
    assert refused.returncode == 2
    assert "grounded user add" in refused.stderr


def test_verify_prints_the_head_and_exits_with_1_once_the_trail_is_edited(settings, workspace, command):
    for _ in range(3):
        workspace.audit.record("note", LOCAL_USER, {"text": "Grüße"})
    exported = [json.loads(line) for line in command(settings, "audit", "export").stdout.splitlines()]
    intact = command(settings, "audit", "verify", "--head", exported[1]["link"]["hash"])
    assert (intact.returncode, intact.stdout.split()[-1]) == (0, exported[-1]["link"]["hash"])
    with closing(sqlite3.connect(settings.data_dir / "grounded.db")) as connection, connection:
        connection.execute("UPDATE audit_events SET timestamp = 'yesterday' WHERE id = 2")
    broken = command(settings, "audit", "verify")
    assert (broken.returncode, broken.stderr) == (1, "")
    assert "edited" in broken.stdout


def test_a_team_moves_to_postgresql_and_back_with_the_same_rows_and_verdicts(
    settings, workspace, models, postgres, command, tmp_path
):
    add(workspace, {"refunds.md": REFUNDS, "broken.pdf": "no PDF"})
    bearer(workspace, "admin")
    answers = [ask(workspace, question) for question in QUESTIONS]
    assert [answer.verdict for answer in answers] == [Verdict.ANSWERED, Verdict.REFUSED]
    shared = settings_in(tmp_path / "shared", database_url=SecretStr(postgres.new_database()))
    laptop = settings_in(tmp_path / "laptop")

    before = rows(settings)
    assert command(settings, "backup", tmp_path / "first.db").returncode == 0
    assert command(shared, "restore", tmp_path / "first.db").returncode == 0
    after = rows(shared)
    assert {name for name in before if before[name] != after[name]} == {
        f"{trail}_{part}" for trail in ("audit", "server_audit") for part in ("events", "details")
    }
    assert after["audit_events"][:-1] == before["audit_events"]
    assert (tmp_path / "first.db").stat().st_mode & 0o077 == 0

    with open_workspace(shared, models=models) as moved:
        for question, answer in zip(QUESTIONS, answers, strict=True):
            again = ask(moved, question)
            assert (again.verdict, again.citations, again.provenance) == (
                answer.verdict,
                answer.citations,
                answer.provenance,
            )
        assert moved.audit.verify().intact
    with open_server(shared) as source, open_server(laptop) as target:
        back_up(source.directory, tmp_path / "second.db")
        restore(tmp_path / "second.db", target.directory)
    assert rows(laptop) == rows(shared)


def test_neither_backup_nor_restore_overwrites_and_only_a_whole_backup_is_restored(settings, workspace, tmp_path):
    workspace.audit.record("note", LOCAL_USER, {})
    file, other = tmp_path / "backup.db", tmp_path / "other.db"
    with open_server(settings) as server:
        back_up(server.directory, file)
        with pytest.raises(ConflictError, match="exists already"):
            back_up(server.directory, file)
        with pytest.raises(ConflictError, match="not empty"):
            restore(file, server.directory)
        with pytest.raises(InvalidInputError, match="No such file"):
            restore(other, server.directory)
        for content in (b"", b"not a database", file.read_bytes()[:20_000]):
            other.write_bytes(content)
            with pytest.raises(InvalidInputError, match="not a backup"):
                restore(other, server.directory)
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute("UPDATE alembic_version SET version_num = '9999'")
        with pytest.raises(UnavailableError, match="later release"):
            restore(file, server.directory)
    assert {path.name for path in tmp_path.iterdir()} == {"data", "backup.db", "other.db"}
