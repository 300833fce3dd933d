from grounded.app.wiring import open_workspace
from grounded.audit.types import AuditFilter
from grounded.core.callers import LOCAL_USER
from tests.support.settings import settings_in

TOOLS = """
[call_back]
description = "Books a call."
method = "POST"
url = "https://shop.invalid/callers/{phone}?note={note}"
body = { note = "{note}" }
arguments = { phone = {}, note = {} }
rehearsal = true
"""


def test_each_step_of_an_approval_is_found_by_its_arguments_and_holds_no_phone_number(tmp_path):
    (tmp_path / "tools.toml").write_text(TOOLS)
    with open_workspace(settings_in(tmp_path, embedding_model="none", tools_file=tmp_path / "tools.toml")) as workspace:
        arguments = {"phone": "4155550132", "note": "Ask for Olga\n020 7946 0958"}
        proposal = workspace.approvals.propose("call_back", arguments, "", LOCAL_USER)
        workspace.approvals.decide(proposal.id, LOCAL_USER, approved=True)
        events = workspace.audit.events(LOCAL_USER, AuditFilter(text="for olga"), limit=10).items

    assert [event.type for event in events] == ["tool_result", "tool_approved", "tool_proposed"]
    assert (
        events[1].details["request"]["url"]
        == "https://shop.invalid/callers/%5Bphone%5D?note=Ask%20for%20Olga%0A%5Bphone%5D"
    )
    kept = str([event.details for event in events])
    assert "4155550132" not in kept
    assert "7946 0958" not in kept
