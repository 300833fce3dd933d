"""Every release's clients still work, and its data still opens."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from grounded.app.backup import restore
from grounded.app.serve import application
from grounded.app.wiring import open_database, open_server
from grounded.app.wiring import open_workspace as open_workbench
from grounded.core.callers import WHOLE_SERVER, Role
from grounded.core.values import sha256_of
from tests.releases import surface
from tests.releases.freeze import ACCOUNT, COVERED, UNCOVERED
from tests.support.settings import settings_in

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/record.sql"))


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


def read(release, name):
    return (release / name).read_text(encoding="utf-8")


def stored(release, folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "grounded.db")) as connection:
        connection.executescript(read(release, "record.sql"))
    return folder / "grounded.db"


def row_counts(file):
    with closing(sqlite3.connect(file)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {table: connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables}


def test_the_first_release_is_kept():
    assert RELEASES[0].name == "0.1.0"


def test_no_route_tool_flag_or_setting_is_broken(release):
    assert list(surface.http_breaks(json.loads(read(release, "openapi.json")), surface.openapi())) == []
    assert list(surface.mcp_breaks(json.loads(read(release, "mcp.json")), surface.mcp_offer())) == []
    assert set(read(release, "names.txt").splitlines()) - set(surface.names()) == set()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda paths, _: paths.pop("/api/search"), "POST /api/search is gone"),
        (lambda _, schemas: schemas["Citation"]["properties"].pop("quote"), "quote is gone"),
        (lambda _, schemas: schemas["Citation"]["properties"].update(start={"type": "string"}), "start changed"),
        (lambda _, schemas: schemas["Citation"]["required"].remove("line"), "line may be absent"),
        (lambda _, schemas: schemas["AskBody"]["required"].append("rerank"), "rerank is now required"),
        (lambda _, schemas: schemas["AskBody"]["properties"]["question"].update(maxLength=9), "tighter maxLength"),
        (lambda _, schemas: schemas["Verdict"]["enum"].remove("REFUSED"), "lost REFUSED"),
    ],
)
def test_a_breaking_change_is_noticed(change, fault):
    changed = surface.openapi()
    change(changed["paths"], changed["components"]["schemas"])
    assert fault in "\n".join(surface.http_breaks(surface.openapi(), changed))


def test_migrating_loses_no_row(release, settings):
    file = stored(release, settings.data_dir)
    before = row_counts(file)
    open_database(settings).close()
    assert row_counts(file).items() >= before.items()


def test_the_first_releases_accounts_and_tokens_hold_on_the_whole_server(settings):
    file = stored(RELEASES[0], settings.data_dir)
    with closing(sqlite3.connect(file)) as connection, connection:
        token = ("t1", sha256_of("gst_old"), "token", ACCOUNT["name"], "bot", "2026-01-01 00:00:00.000000", None)
        columns = "id, secret_hash, kind, account, label, created_at, expires_at"
        connection.execute(f"INSERT INTO credentials ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", token)
        connection.execute("UPDATE conversations SET started_by = 'sam'")
    with open_workbench(settings) as workspace:
        holder = workspace.server.sessions.identify("gst_old")
        assert (holder.name, holder.roles, holder.until) == (ACCOUNT["name"], {WHOLE_SERVER: Role.ADMIN}, None)
        [conversation] = workspace.conversations.search("", holder.caller, 10, None).items
        assert conversation.started_by == "sam (removed)"


@pytest.mark.parametrize("store", ["as it lies", "restored into PostgreSQL"])
def test_the_record_opens_whole(release, store, tmp_path, models, request):
    file = stored(release, tmp_path / "old")
    settings = settings_in(file.parent)
    if store != "as it lies":
        settings = settings_in(tmp_path / "new", database_url=request.getfixturevalue("postgres").new_database())
        with open_server(settings) as server:
            restore(file, server.directory)

    with open_workbench(settings, keeps_index=True, models=models) as workbench:
        client = TestClient(
            application(workbench, settings), "http://127.0.0.1", headers={"Origin": "http://127.0.0.1"}
        )
        client.post("/api/session", json=ACCOUNT).raise_for_status()

        def get(path):
            return client.get(f"/api/{path}").raise_for_status().json()

        statuses = {document["filename"]: document["status"] for document in get("documents")["items"]}
        assert statuses.items() >= {"refunds.md": "ready", "escalation.md": "ready", "empty.txt": "failed"}.items()
        [conversation] = get("conversations")["items"]
        turns = get(f"conversations/{conversation['id']}")["turns"]
        assert [turn["answer"]["question"] for turn in turns] == [COVERED, UNCOVERED]
        assert [len(get(path)["items"]) for path in ("confirmations", "marks", "handoffs")] == [1, 1, 1]
        assert [proposal["status"] for proposal in get("tools/proposals")["items"]] == ["executed"]
        answer = client.post("/api/ask", json={"question": COVERED, "quote_only": True}).json()
        assert answer["citations"][0]["quote"] == "A refund takes 14 days to reach your card."
        assert answer["draft"].startswith("Good day,")
        assert get("audit/verify")["intact"]
