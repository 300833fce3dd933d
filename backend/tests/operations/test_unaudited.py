"""When the audit trail cannot be written, nothing else is."""

from contextlib import closing, contextmanager

import pytest
from sqlalchemy import select

from grounded.app.tables import metadata
from grounded.app.wiring import open_database
from grounded.audit.store import AuditStore
from grounded.core.callers import LOCAL_USER
from grounded.core.errors import UnavailableError
from grounded.knowledge.library import indexer
from grounded.knowledge.types import Source
from tests.support.accounts import PASSWORD
from tests.support.desk import COVERED, UNCOVERED, open_desk
from tests.support.settings import settings_in


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, tmp_path):
    url = None if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    return settings_in(tmp_path / "data", embedding_model="none", database_url=url)


@contextmanager
def trail_failing(after=0):
    append, allowed = AuditStore.append, iter(range(after))

    def failing(*arguments):
        if next(allowed, None) is None:
            raise UnavailableError("The trail cannot be written.")
        return append(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(AuditStore, "append", failing)
        yield


def all_rows(settings):
    with closing(open_database(settings)) as database, database.read() as connection:
        return {table.name: connection.execute(select(table)).all() for table in metadata.sorted_tables}


def test_no_change_outlives_its_event(settings):
    with open_desk(settings) as desk:
        conversation = desk.start()
        turn = desk.ask(UNCOVERED, conversation)["turn_id"]
        confirmation = {"question": "How do I remove a contractor?", "chunk_id": desk.find("revoke a seat")}
        mark = {"turn_id": turn, "question": UNCOVERED}
        arguments = {"question": UNCOVERED, "findings": ["Nothing."]}
        proposal = {"tool_name": "create_escalation_summary", "arguments": arguments, "reason": "Unanswered."}
        proposed = desk.call("POST", "tools/propose", proposal)["id"]
        handed_off = desk.call("POST", "handoffs", {"turn_id": desk.ask(UNCOVERED)["turn_id"]})["id"]
        ticket = desk.call("POST", "inbox", {"external_id": "0", "sender": "bo@example.com", "body": COVERED})["id"]
        changes = [
            ("POST", "ask", {"question": COVERED, "conversation_id": conversation, "quote_only": True}),
            ("POST", "ask", {"question": UNCOVERED, "quote_only": True}),
            ("POST", "tools/propose", proposal),
            ("POST", "tools/execute", {"proposal_id": proposed, "approved": True}),
            ("POST", "tools/execute", {"proposal_id": proposed, "approved": False}),
            ("POST", "handoffs", {"turn_id": turn}),
            ("PATCH", f"handoffs/{handed_off}", {"status": "done"}),
            ("PUT", f"turns/{turn}/reply", {"text": "We do not.", "edited": True}),
            ("PUT", "template", {"greeting": "Good day,"}),
            ("POST", "saved-answers", {"question": UNCOVERED, "reply": "We take cards only."}),
            ("PATCH", f"inbox/{ticket}", {"status": "closed"}),
            ("POST", "accounts", {"name": "ada", "role": "admin", "password": PASSWORD}),
            ("POST", "marks", mark | {"note": "Wrong."}),
            ("DELETE", f"marks/{desk.call('POST', 'marks', mark)['id']}", None),
            ("POST", "confirmations", confirmation | {"question": "How do I remove a colleague?"}),
            ("DELETE", f"confirmations/{desk.call('POST', 'confirmations', confirmation)['id']}", None),
            ("DELETE", f"documents/{desk.items('documents')[0]['id']}", None),
            ("POST", "inbox", {"external_id": "1", "sender": "ann@example.com", "subject": "Hi", "body": COVERED}),
        ]
        before = all_rows(settings)
        for method, path, body in changes:
            with trail_failing():
                reply = desk.client.request(method, f"/api/{path}", json=body)
            assert "The trail cannot be written." in reply.text, (path, reply.text)
            assert all_rows(settings) == before, path


def test_a_sync_that_is_cut_short_has_audited_each_file_that_it_added(settings, tmp_path, monkeypatch):
    monkeypatch.setattr(indexer, "CHUNKS_A_BATCH", 3)
    folder = tmp_path / "articles"
    folder.mkdir()
    for number in range(10):
        (folder / f"{number}.md").write_text(f"Valve {number} turns clockwise.")
    source = Source(kind="folder", location=str(folder))
    with open_desk(settings) as desk:
        with trail_failing(after=2), pytest.raises(UnavailableError):
            desk.workspace.library.sync(source, LOCAL_USER)
        stored = {item["filename"] for item in desk.items("documents") if item["chunks"]}
        events = desk.items("audit", type="documents_changed")
    assert stored == {file["filename"] for event in events for file in event["details"]["files"]}
    assert "0.md" in stored
    assert "9.md" not in stored
