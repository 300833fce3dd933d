import pytest
from fastapi.testclient import TestClient

from grounded.app.serve import application
from grounded.app.wiring import open_workspace
from grounded.core.callers import LOCAL_USER
from tests.support.documents import add, ask
from tests.support.settings import settings_in
from tests.support.shop import Shop, tools_file

VERSION_QUESTION = "Is JavaScript SDK version 99.0 supported?"
VERSION_CHECK = {
    "tool_name": "check_supported_sdk_version",
    "arguments": {"platform": "JavaScript", "version": "99.0"},
    "reason": "The customer asks.",
}
REFUNDS = {"refunds.md": "# Refunds\n\nA refund takes five days."}


def decide(client, proposal, **body):
    return client.post("/api/tools/execute", json={"proposal_id": proposal["id"], "approved": True, **body})


def audited(client):
    events = client.get("/api/audit").json()["items"]
    return [event["type"] for event in reversed(events) if event["type"].startswith("tool_")]


def test_a_proposal_is_approved_once_and_audited(client):
    proposal = client.post("/api/tools/propose", json=VERSION_CHECK).json()
    assert (proposal["status"], proposal["result"]) == ("pending", None)

    execution = decide(client, proposal).json()
    assert (execution["approved"], execution["proposal"]["status"]) == (True, "executed")
    assert execution["result"]["supported"] is False
    assert decide(client, proposal).status_code == 409
    assert client.get(f"/api/tools/proposals/{proposal['id']}").json() == execution["proposal"]
    assert audited(client) == ["tool_proposed", "tool_approved", "tool_result"]


def test_a_rejected_proposal_has_no_result(client):
    proposal = client.post("/api/tools/propose", json=VERSION_CHECK).json()
    execution = decide(client, proposal, approved=False).json()
    assert (execution["approved"], execution["proposal"]["status"], execution["result"]) == (False, "rejected", None)
    assert audited(client) == ["tool_proposed", "tool_rejected"]


@pytest.mark.parametrize("body", [{"arguments": {"version": "8.0"}}, {"approved": "yes"}, {"approved": None}])
def test_a_decision_carries_an_id_and_a_plain_yes_or_no(client, body):
    proposal = client.post("/api/tools/propose", json=VERSION_CHECK).json()
    assert decide(client, proposal, **body).status_code == 422
    assert client.get("/api/tools/proposals", params={"status": "pending"}).json()["items"] == [proposal]


def test_a_proposal_cannot_name_an_erased_or_invented_conversation(client):
    erased = client.post("/api/conversations", json={}).json()["id"]
    client.delete(f"/api/conversations/{erased}")
    for conversation in (erased, "jo@example.com", ""):
        proposed = client.post("/api/tools/propose", json={**VERSION_CHECK, "conversation_id": conversation})
        assert proposed.status_code == 404
    assert audited(client) == []


def test_a_pattern_cannot_lift_a_secret_out_of_a_question(tmp_path, models):
    tools = tools_file(tmp_path, "http://127.0.0.1")
    tools.write_text(tools.read_text().replace("order #?", "password="))
    with open_workspace(settings_in(tmp_path / "data", tools_file=tools), models=models) as workspace:
        add(workspace, REFUNDS)
        [proposal] = ask(workspace, "Why is password=48151623 rejected?").proposals
    assert proposal.tool_name == "open_ticket"
    assert "48151623" not in proposal.model_dump_json()


def test_only_listed_tools_can_be_proposed(client):
    names = [tool["name"] for tool in client.get("/api/tools").json()["items"]]
    assert names == ["check_supported_sdk_version", "inspect_trace_headers", "create_escalation_summary"]
    assert client.post("/api/tools/propose", json={**VERSION_CHECK, "tool_name": "delete_project"}).status_code == 422


def test_the_version_check_is_suggested_with_the_samples(sample_workspace):
    [proposal] = ask(sample_workspace, VERSION_QUESTION).proposals
    assert (proposal.tool_name, proposal.arguments) == (VERSION_CHECK["tool_name"], VERSION_CHECK["arguments"])
    assert sample_workspace.approvals.get(proposal.id).status == "pending"


@pytest.mark.parametrize(("sample_tools", "suggested"), [(False, 0), (True, 1)])
def test_without_the_samples_it_is_suggested_only_by_a_setting(tmp_path, models, sample_tools, suggested):
    with open_workspace(settings_in(tmp_path, sample_tools=sample_tools), models=models) as workspace:
        add(workspace, REFUNDS)
        assert len(ask(workspace, VERSION_QUESTION).proposals) == suggested


def test_a_team_tool_goes_from_question_to_result_and_is_erased_with_its_conversation(tmp_path, models, monkeypatch):
    monkeypatch.setenv("SHOP_KEY", "plainwords")
    with Shop() as shop:
        settings = settings_in(tmp_path / "data", tools_file=tools_file(tmp_path, shop.url))
        with (
            open_workspace(settings, models=models) as workspace,
            TestClient(application(workspace, settings), base_url="http://127.0.0.1") as client,
        ):
            add(workspace, REFUNDS)
            conversation = client.post("/api/conversations", json={}).json()["id"]
            question = {"question": "Where is order 88213?", "conversation_id": conversation, "quote_only": True}
            look_up, open_ticket = client.post("/api/ask", json=question).json()["proposals"]
            assert (open_ticket["tool_name"], shop.received) == ("open_ticket", [])

            assert decide(client, look_up).json()["result"]["body"] == {"status": "shipped"}
            assert shop.received[0].headers["authorization"] == "Bearer plainwords"

            client.delete(f"/api/conversations/{conversation}")
            assert decide(client, open_ticket).status_code == 404
            assert "88213" not in "".join(workspace.audit.export(LOCAL_USER))
