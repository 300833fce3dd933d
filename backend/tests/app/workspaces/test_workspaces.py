import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import inspect

from grounded.app import upkeep
from grounded.app.wiring import open_server, open_workspace
from grounded.app.workspaces.records import Records
from grounded.core.callers import COMMAND_LINE
from grounded.core.errors import InvalidInputError, UnavailableError
from grounded.platform.http.guards import LARGER_REQUESTS_AT_ONCE
from tests.support.accounts import stored_bytes
from tests.support.services import wait_until
from tests.support.settings import settings_in
from tests.support.workspaces import open_company, settings_on

QUESTION = "How long does a refund take?"


def refunds(days):
    return {"refunds.md": f"# Refunds\n\nA refund takes {days} business days."}


@pytest.fixture
def plain(tmp_path):
    return settings_in(tmp_path / "data", embedding_model="none")


@pytest.mark.parametrize("chroma", ["embedded", "served"])
def test_each_brand_answers_from_its_own_documents_and_index(chroma, request, tmp_path, models):
    url = request.getfixturevalue("chroma_url") if chroma == "served" else None
    with open_company(settings_in(tmp_path, chroma_url=url), "beta", models=models, keeps_index=True) as company:
        owner = company.hire("owner", "admin")
        for workspace, days in (("default", 5), ("beta", 30)):
            owner.inside(workspace).upload(refunds(days))
        for member, days in ((owner, 5), (owner.inside("beta"), 30), (company.hire("bo", "viewer", "beta"), 30)):
            answer = member.ask(QUESTION)
            assert [each["quote"] for each in answer["citations"]] == [f"A refund takes {days} business days."]
            assert {check["hits"] for check in answer["checked"] if check["name"] == "vectors"} == {1}
            assert "Chroma" in member.call("GET", "/health")["dependencies"]["vector_index"]["detail"]


def test_another_teams_workspace_looks_like_none_at_all(plain):
    with open_company(plain, "beta", "gamma", "delta") as company:
        owner, both = company.hire("owner", "admin"), company.hire("both", "admin", "beta", "gamma")
        assert both.items("workspaces") == [{"id": "beta", "name": "Beta"}, {"id": "gamma", "name": "Gamma"}]
        assert owner.items("workspaces", "id") == ["default", "beta", "delta", "gamma"]
        strangers = (both, both.inside("delta"), both.inside("nowhere"), owner.inside("nowhere"), owner.inside("*"))
        replies = [each.request("GET", "documents") for each in strangers]
        assert {(reply.status_code, reply.text) for reply in replies} == {(404, replies[0].text)}
        assert both.status_of("GET", "documents?workspace=gamma") == 200
        assert both.status_of("POST", "workspaces", {"id": "mine"}) == 403
        assert both.status_of("DELETE", "workspaces/beta") == 403


def test_a_workspace_is_added_and_renamed_and_bad_ids_are_refused(plain):
    with open_company(plain) as company:
        owner = company.hire("owner", "admin")
        assert owner.call("POST", "workspaces", {"id": "nord-2", "name": " Nørd "}) == {"id": "nord-2", "name": "Nørd"}
        owner.call("PATCH", "workspaces/default", {"name": "Alpha"})
        assert owner.items("workspaces", "name") == ["Alpha", "Nørd"]
        for bad in ("", "Beta", "../beta", "a b", "beta\n", "*", "a" * 41):
            assert owner.status_of("POST", "workspaces", {"id": bad}) == 422, bad
        assert [owner.status_of("POST", "workspaces", {"id": taken}) for taken in ("default", "nord-2")] == [409, 409]
        assert owner.status_of("DELETE", "workspaces/default") == 409
        assert owner.items("server/audit", "type")[:2] == ["workspace_renamed", "workspace_added"]


@pytest.mark.parametrize("store", ["sqlite", "postgresql"])
def test_a_removed_workspace_leaves_nothing_to_a_new_one_of_its_id(store, request, tmp_path):
    settings = settings_on(store, request, tmp_path)
    with open_company(settings, "beta", upkeep_as="test") as company:
        owner, member = company.hire("owner", "admin"), company.hire("member", "admin", "beta", "default")
        limited = owner.holding(owner.call("POST", "tokens", {"workspace": "beta"}))
        limited.upload({"a.md": "# Zebracorn\n\nIt is a secret."})
        removed = company.workspace("beta")
        with open_server(settings) as command:
            command.directory.remove("beta", COMMAND_LINE)
            assert owner.inside("beta").status_of("GET", "documents") == 404
            command.directory.add("beta", "", COMMAND_LINE)
        assert owner.inside("beta").items("documents") == []
        assert [member.inside("beta").status_of("GET", "documents"), limited.status_of("GET", "documents")] == [
            404,
            401,
        ]
        wait_until(removed.library.jobs.closing.is_set, "the removed workspace's duties to end")
        with company.server.directory.records.home.read() as connection:
            assert not any(removed.entry.record in name for name in inspect(connection).get_schema_names())
    assert b"Zebracorn" not in stored_bytes(tmp_path)


def test_a_removal_that_was_cut_short_is_finished_at_the_next_start(plain, monkeypatch):
    def fail(*_):
        raise UnavailableError("The disk went away.")

    with open_server(plain) as server, monkeypatch.context() as patch:
        server.directory.add("beta", "", COMMAND_LINE)
        patch.setattr(Records, "destroy", fail)
        with pytest.raises(UnavailableError, match="next start"):
            server.directory.remove("beta", COMMAND_LINE)
        assert server.directory.ids() == ["default"]
    [left] = plain.data_dir.glob("workspaces/*")
    with open_company(plain, upkeep_as="test"):
        wait_until(lambda: not left.exists(), "the folder to go")


def test_a_workspace_added_beside_a_running_server_gets_its_duties(plain, monkeypatch):
    # So that only the arrival of the ticket can wake them.
    monkeypatch.setattr(upkeep, "IDLE_SECONDS_EACH", 10**6)
    with open_company(plain, upkeep_as="test") as company, open_server(plain) as command:
        command.directory.add("beta", "", COMMAND_LINE)
        member = company.hire("member", "admin", "beta")
        member.upload(refunds(30))
        member.call("POST", "inbox", {"external_id": "1", "sender": "dana@customer.example", "body": QUESTION})
        assert "30 business days" in wait_until(lambda: member.items("inbox", "draft")[0], "the draft")


def test_an_idle_workspace_leaves_its_database_alone(plain, monkeypatch):
    monkeypatch.setattr(upkeep, "IDLE_SECONDS_EACH", 10**6)
    monkeypatch.setattr("grounded.knowledge.library.upkeep.PAUSE_SECONDS", 0.01)
    with open_company(plain, "beta", upkeep_as="test") as company:
        database, reads = company.workspace("beta").database, []
        read = database.read
        monkeypatch.setattr(database, "read", lambda: reads.append(time.monotonic()) or read())
        wait_until(lambda: reads and time.monotonic() - reads[-1] > 2 * upkeep.TRIAL_SECONDS, "the duties to rest")


def test_one_workspaces_uploads_do_not_take_every_thread(plain, monkeypatch):
    with open_company(plain, "beta") as company, ThreadPoolExecutor(45) as senders:
        busy, quiet = company.hire("busy", "admin", "beta"), company.hire("quiet", "admin", "default")
        library, begun, may_finish = company.workspace("beta").library, [], threading.Event()
        report = library.upload_marked({"refunds.md": b"# Refunds"}, COMMAND_LINE, None)
        monkeypatch.setattr(library, "upload_marked", lambda *_: begun.append(1) or (may_finish.wait() and report))
        try:
            uploads = [senders.submit(busy.upload, refunds(30)) for _ in range(45)]
            wait_until(lambda: len(begun) >= LARGER_REQUESTS_AT_ONCE, "the first uploads")
            quiet.upload(refunds(5))
            assert len(begun) == LARGER_REQUESTS_AT_ONCE
        finally:
            may_finish.set()
        assert all(upload.result()["files"] for upload in uploads)


def test_a_damaged_workspace_stops_no_other(plain):
    with open_company(plain, "beta") as company:
        owner = company.hire("owner", "admin")
        [file] = plain.data_dir.glob("workspaces/*/grounded.db")
        file.write_text("These are notes, and no database at all.")
        assert [each.status_of("GET", "documents") for each in (owner, owner.inside("beta"))] == [200, 503]
        assert [each.call("GET", "/health")["status"] for each in (owner, owner.inside("beta"))] == ["ok", "degraded"]


def test_erasure_reaches_the_bytes_of_its_own_workspace_only(plain):
    with open_company(plain, "beta") as company:
        owner, started = company.hire("owner", "admin"), {}
        for workspace in ("default", "beta"):
            started[workspace] = owner.inside(workspace).call("POST", "conversations", {})["id"]
            owner.inside(workspace).ask(f"Where is my {workspace}corn?", conversation_id=started[workspace])
        owner.inside("beta").call("DELETE", f"conversations/{started['beta']}")
        assert [word in stored_bytes(plain.data_dir) for word in (b"defaultcorn", b"betacorn")] == [True, False]
        assert all(owner.inside(workspace).call("GET", "audit/verify")["intact"] for workspace in started)


def test_metrics_are_by_workspace_and_only_for_its_members(plain):
    def verdicts(member):
        families = text_string_to_metric_families(member.request("GET", "/metrics").text)
        samples = (each for family in families for each in family.samples if each.name == "grounded_verdicts_total")
        return {each.labels.get("workspace"): each.value for each in samples}

    with open_company(plain, "beta") as company:
        owner = company.hire("owner", "admin")
        for workspace in ("default", "beta", "beta"):
            owner.inside(workspace).ask(QUESTION)
        assert verdicts(owner) == {"default": 1, "beta": 2}
        assert verdicts(owner.inside("beta")) == verdicts(company.hire("bo", "viewer", "beta")) == {"beta": 2}
        assert verdicts(company.hire("di", "viewer", "default")) == {None: 1}


def test_a_workspace_has_its_own_strictness_and_inherits_no_tool(plain, tmp_path, monkeypatch):
    tool = '[look_up]\ndescription = "x"\nmethod = "GET"\nurl = "https://shop.invalid/"'
    (tmp_path / "tools.toml").write_text(tool)
    (tmp_path / "own.toml").write_text('[beta]\r\nstrictness = "strict"\r\nhandoff_notify = "${HOOK}"', "utf-8-sig")
    monkeypatch.setenv("HOOK", "https://chat.invalid/beta")
    files = {"tools_file": tmp_path / "tools.toml", "workspaces_file": tmp_path / "own.toml"}
    with open_server(plain) as server:
        server.directory.add("beta", "", COMMAND_LINE)
    with open_company(plain.model_copy(update=files)) as company:
        owner = company.hire("owner", "admin")
        members = owner, owner.inside("beta")
        for each in members:
            each.upload(refunds(5))
        for each, strictness in zip(members, ("balanced", "strict"), strict=True):
            assert each.ask(QUESTION)["provenance"] == each.ask(QUESTION, strictness=strictness)["provenance"]
        assert len({str(each.ask(QUESTION)["provenance"]["thresholds"]) for each in members}) == 2
        assert ["look_up" in each.request("GET", "tools").text for each in members] == [True, False]
        notices = company.workspace("beta").notices
        assert (notices.target, notices.pages_url) == ("https://chat.invalid/beta", "http://127.0.0.1:8010/w/beta")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[betta]", "betta, which is no workspace"),
        ('[default]\nstrictness = "severe"', "strictness: Input should be"),
        ('[default]\ndata_dir = "/elsewhere"', "data_dir: Extra inputs"),
        ("[default", "cannot be read"),
    ],
)
def test_a_fault_in_the_workspaces_file_is_named(plain, tmp_path, text, fault):
    (tmp_path / "own.toml").write_text(text)
    settings = plain.model_copy(update={"workspaces_file": tmp_path / "own.toml"})
    with pytest.raises(InvalidInputError, match=fault), open_workspace(settings):
        pass
