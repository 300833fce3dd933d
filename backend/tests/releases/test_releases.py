"""Every release's clients still work, and its data still opens."""

import json
import lzma
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import select

from grounded.app.backup import restore
from grounded.app.serve import application
from grounded.app.tables import WORKSPACE_TABLES, metadata
from grounded.app.wiring import open_database, open_server
from grounded.app.wiring import open_workspace as open_workbench
from grounded.core.callers import WHOLE_SERVER, Role
from grounded.core.values import sha256_of
from tests.releases import record, surface
from tests.releases.freeze import faults_of, row_counts
from tests.releases.record import ACCOUNT, COVERED, UNCOVERED
from tests.support.mail import Dovecot, Postbox, Smtp
from tests.support.settings import settings_in
from tests.support.workspaces import open_company
from tests.support.zendesk import ZendeskStandIn

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/record.sql"))
STORES = ["as it lies", "restored into PostgreSQL"]


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture(params=RELEASES[1:], ids=lambda release: release.name)
def later_release(request):
    """The first had no workspaces, inbox or history."""
    return request.param


@pytest.fixture(scope="module")
def dovecot():
    with Dovecot() as server:
        yield server


def read(release, name):
    return (release / name).read_text(encoding="utf-8")


def stored(release, folder):
    """Lays out the data directory, and returns its home database."""
    for dump in release.rglob("record.sql"):
        place = folder / dump.parent.relative_to(release)
        place.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(place / "grounded.db")) as connection:
            connection.executescript(read(dump.parent, dump.name))
    return folder / "grounded.db"


def settings_of(release, store, folder, request):
    file = stored(release, folder / "old")
    if store == "as it lies":
        return settings_in(file.parent)
    # The first release kept no backup, which was then a copy of its one database.
    if release != RELEASES[0]:
        file = folder / "backup.db"
        file.write_bytes(lzma.decompress((release / "backup.db.xz").read_bytes()))
    settings = settings_in(folder / "new", database_url=request.getfixturevalue("postgres").new_database())
    with open_server(settings) as server:
        restore(file, server.directory)
    return settings


def test_the_first_release_is_kept():
    assert RELEASES[0].name == "0.1.0"


def test_no_route_tool_flag_or_setting_is_broken(release):
    assert list(surface.http_breaks(json.loads(read(release, "openapi.json")), surface.openapi())) == []
    assert list(surface.mcp_breaks(json.loads(read(release, "mcp.json")), surface.mcp_offer())) == []
    assert set(read(release, "names.txt").splitlines()) - set(surface.names()) == set()


def test_no_file_format_or_printed_json_is_broken(later_release):
    assert list(surface.format_breaks(json.loads(read(later_release, "formats.json")), surface.formats())) == []


def test_a_changed_format_is_noticed():
    changed = surface.formats()
    changed["files"]["zendesk channel"]["required"].append("since")
    del changed["files"]["workspace"]
    del changed["printed"]["grounded import --json"]["properties"]["pending"]
    assert list(surface.format_breaks(surface.formats(), changed)) == [
        "zendesk channel since is now required",
        "workspace is gone",
        "grounded import --json pending is gone",
    ]


def test_a_record_with_an_empty_table_or_a_local_folder_is_not_frozen(settings):
    file = stored(RELEASES[0], settings.data_dir)
    open_database(settings).close()
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE marks SET note = ?", [str(settings.data_dir / "notes.txt")])
    faults = "\n".join(faults_of([file], [settings.data_dir]))
    assert ("table tickets" in faults, "table marks" in faults, "table jobs" in faults) == (True, False, False)
    assert f"names the folder {settings.data_dir}" in faults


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


@pytest.mark.parametrize("store", STORES)
def test_the_record_opens_whole(release, store, tmp_path, models, request):
    settings = settings_of(release, store, tmp_path, request)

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


@pytest.mark.parametrize(("store", "has_reader"), [(STORES[0], True), (STORES[1], False)])
def test_the_second_workspace_opens_whole(later_release, store, has_reader, tmp_path, models, dovecot, request):
    """Once without a reader, since a later release may have another than that with which the record was made."""
    settings = settings_of(later_release, store, tmp_path, request)
    frozen_home = stored(later_release, tmp_path / "frozen")
    [frozen_shop] = frozen_home.parent.glob("workspaces/*/grounded.db")
    options = {
        "models": models if has_reader else replace(models, reader=None),
        "clock": lambda: record.NOW + timedelta(days=2),
    }
    with (
        Smtp() as smtp,
        ZendeskStandIn() as zendesk,
        record.team_files(later_release / "team", Postbox(dovecot, smtp), zendesk) as named,
        open_company(settings.model_copy(update=named), **options) as company,
    ):
        shop = company.workspace("shop")
        check_rows(company.workspace("default"), frozen_home, metadata.sorted_tables)
        check_rows(shop, frozen_shop, WORKSPACE_TABLES)
        admin = record.signed_in(company.client, ACCOUNT).inside("shop")
        check_documents(admin)
        check_history(admin)
        assert admin.items("tokens", "workspace") == ["shop"]
        assert "look_up_order" in admin.items("tools", "name")
        assert all(admin.call("GET", trail)["intact"] for trail in ("audit/verify", "server/audit/verify"))
        operator = record.signed_in(company.client, record.OPERATOR).inside("shop")
        assert operator.items("workspaces", "name") == ["The shop"]
        check_tickets(operator)

        record.poll(shop)

        assert operator.items("channels", "problem") == [None, None]
        assert [mail.get_content().strip() for mail in smtp.received] == [record.WRITTEN]


def check_rows(workspace, frozen, tables):
    """Every row is there, and every value of it can be decoded."""
    before = {table: rows for table, rows in row_counts(frozen).items() if rows and table != "alembic_version"}
    with workspace.database.read() as connection:
        after = {table.name: len(connection.execute(select(table)).all()) for table in tables}
    assert after.items() >= before.items()


def check_documents(admin):
    ids = {document["filename"]: document["id"] for document in admin.items("documents")}
    assert ids.keys() == {"passwords.md", "delivery.md", "warranty.pdf"}
    [struck] = admin.call("GET", f"documents/{ids['delivery.md']}/reading")["omissions"]
    assert (struck["kind"], struck["text"]) == ("struck", record.STRUCK)
    assert record.SCANNED in admin.call("GET", f"documents/{ids['warranty.pdf']}")["text"]
    assert admin.call("GET", f"documents/{ids['warranty.pdf']}/reading")["scanned_pages"] == [1]
    assert admin.status_of("GET", f"documents/{ids['warranty.pdf']}/pages/1") == 200
    assert admin.ask(record.SHOP_COVERED)["citations"][0]["quote"] == record.SHOP_QUOTE


def check_history(admin):
    imported, written = record.settled(admin, "suggestions")
    assert (imported["question"], imported["answer"], imported["count"]) == (*record.BITCOIN, 2)
    assert (written["origin"], written["answer"]) == ("reply", record.WRITTEN)
    assert admin.items("suggestions?status=dismissed", "answer") == [record.FAX[1]]
    [trial] = admin.items("trials")
    assert (trial["status"], trial["rated"]) == ("done", trial["given"])
    fates = {
        (ticket["message"], ticket["draft"]["handling"], ticket["rating"])
        for ticket in admin.items(f"trials/{trial['id']}/tickets")
    }
    assert fates == {(record.SHOP_COVERED, "drafted", "send"), (UNCOVERED, "handed_off", "rightly_handed_off")}
    assert admin.call("GET", f"trials/{trial['id']}")["handed_off"]["count"] == 1
    assert admin.call("GET", "threshold")["applied"]["trial_id"] == trial["id"]


def check_tickets(operator):
    tickets = {each["subject"]: operator.call("GET", f"inbox/{each['id']}") for each in operator.items("inbox")}
    threads = {
        subject: [(message["body"], message["delivery"]) for message in ticket["messages"]]
        for subject, ticket in tickets.items()
    }
    sent, waiting = tickets["Password"], tickets["Forgotten password"]
    assert threads == {
        "Password": [(record.SHOP_COVERED, None), (sent["draft"], "executed")],
        "Gift cards": [(UNCOVERED, None), (record.WRITTEN, "approved")],
        "Forgotten password": [(record.SHOP_COVERED, None)],
    }
    [attachment] = sent["messages"][0]["attachments"]
    assert operator.request("GET", f"inbox/{sent['id']}/attachments/{attachment['id']}").content == record.RECEIPT
    assert (waiting["status"], waiting["assignee"]) == ("open", record.OPERATOR["name"])
    assert "choose Forgot password" in operator.call("GET", f"drafts/{waiting['id']}")["text"]
    assert all(operator.items("channels", "polled_at"))
