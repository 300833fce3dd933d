"""What an admin of one workspace can and cannot do to accounts."""

import pytest

from tests.support.accounts import PASSWORD
from tests.support.settings import settings_in
from tests.support.workspaces import open_company

NEW = {"name": "new", "role": "admin", "password": PASSWORD}


@pytest.fixture
def company(tmp_path):
    with open_company(settings_in(tmp_path, embedding_model="none"), "beta") as company:
        yield company


@pytest.fixture
def owner(company):
    return company.hire("owner", "admin")


def roles(admin):
    return {account["name"]: account["roles"] for account in admin.items("accounts")}


@pytest.mark.parametrize(("own", "other"), [("beta", "default"), ("default", "beta")])
def test_an_admin_of_one_workspace_reaches_no_other_and_cannot_rise(company, owner, own, other):
    admin = company.hire("admin", "admin", own)
    company.hire("stranger", "operator", other)
    company.hire("shared", "viewer", own, other)
    before = roles(owner)
    assert roles(admin) == {"admin": {own: "admin"}, "owner": {"*": "admin"}, "shared": {own: "viewer"}}
    attempts = [
        (404, "PATCH", "accounts/stranger", {"role": "viewer"}),
        (404, "DELETE", "accounts/stranger", None),
        (403, "PATCH", "accounts/shared", {"password": PASSWORD}),
        (403, "PATCH", "accounts/owner", {"password": PASSWORD}),
        (403, "DELETE", "accounts/owner", None),
        (403, "PATCH", "accounts/admin", {"roles": {"*": "admin"}}),
        *((403, "POST", "accounts", NEW | {"workspaces": each}) for each in ([], ["*"], [other], [own, other])),
        (404, "POST", "tokens", {"workspace": other}),
        (403, "GET", "server/audit", None),
    ]
    assert [admin.status_of(*call) for _, *call in attempts] == [status for status, *_ in attempts]
    assert roles(owner) == before
    assert "stranger" not in admin.request("GET", "audit/export").text
    assert admin.items("tokens", "account") == ["admin"]


def test_an_admin_of_one_workspace_manages_its_members(company, owner):
    admin = company.hire("admin", "admin", "beta")
    company.hire("shared", "viewer", "beta", "default")
    admin.call("POST", "accounts", NEW)
    assert admin.call("PATCH", "accounts/shared", {"role": "operator"})["roles"] == {"beta": "operator"}
    assert roles(owner)["new"] == {"beta": "admin"}
    assert roles(owner)["shared"] == {"beta": "operator", "default": "viewer"}
    for name in ("shared", "new"):
        admin.call("DELETE", f"accounts/{name}")
    assert roles(owner) == {"admin": {"beta": "admin"}, "owner": {"*": "admin"}, "shared": {"default": "viewer"}}
    assert admin.items("audit", "type") == ["member_removed", "member_removed", "member_changed", "member_added"]
    assert owner.items("server/audit?actor=admin", "type")[0] == "account_removed"


def test_the_role_is_that_of_the_workspace_or_the_whole_servers_if_higher(company, owner):
    person = company.hire("person", "operator")
    owner.call("PATCH", "accounts/person", {"roles": {"*": "operator", "beta": "admin", "default": "viewer"}})
    held = [person.inside(each).call("GET", "session")["caller"]["role"] for each in ("default", "beta")]
    assert held == ["operator", "admin"]
    assert [person.inside(each).status_of("GET", "audit/verify") for each in ("default", "beta")] == [403, 200]
    assert owner.inside("beta").call("POST", "accounts", NEW)["roles"] == {"beta": "admin"}


def test_a_token_for_one_workspace_has_none_of_its_owners_other_rights(company, owner):
    limited = owner.holding(owner.call("POST", "tokens", {"workspace": "beta", "days": 1}))
    child = limited.call("POST", "tokens", {})
    assert (child["workspace"], bool(child["expires_at"])) == ("beta", True)
    assert limited.items("tokens", "workspace") == ["beta", "beta"]
    assert limited.items("workspaces", "id") == ["beta"]
    assert limited.inside("default").status_of("GET", "documents") == 404
    assert limited.status_of("POST", "tokens", {"workspace": "default"}) == 404
    assert limited.status_of("POST", "workspaces", {"id": "more"}) == 403
    assert limited.status_of("PATCH", "accounts/owner", {"password": PASSWORD}) == 403


def test_the_trail_of_default_still_has_the_events_of_accounts_on_the_whole_server(company, owner):
    owner.call("POST", "tokens", {"workspace": "beta"})
    company.hire("bo", "viewer", "beta")
    assert owner.items("audit", "type") == ["token_issued", "account_added"]
    assert owner.items("server/audit", "type").count("token_issued") == 3
    assert owner.call("GET", "server/audit/verify")["intact"]


@pytest.mark.parametrize("workspace", ["default", "beta"])
def test_a_new_account_inherits_nothing_from_a_removed_one_of_its_name(company, owner, workspace):
    owner, sam = owner.inside(workspace), company.hire("sam", "operator", workspace)
    conversation = sam.call("POST", "conversations", {})["id"]
    turn = sam.ask("Where is my parcel?", conversation_id=conversation)["turn_id"]
    ticket = sam.call("POST", "inbox", {"external_id": "1", "sender": "dana@customer.example", "body": "Hello?"})
    sam.call("PATCH", f"inbox/{ticket['id']}", {"assignee": "sam"})
    owner.call("DELETE", "accounts/sam")

    sam = company.hire("sam", "viewer", workspace)
    assert sam.items("conversations") == []
    assert sam.status_of("GET", f"conversations/{conversation}") == 404
    assert sam.status_of("PUT", f"turns/{turn}/reply", {"text": "", "edited": False}) == 404
    owner.call("PATCH", "accounts/sam", {"role": "operator"})
    assert (sam.items("audit"), sam.items("inbox", "assignee")) == ([], [None])
    assert sam.status_of("DELETE", f"conversations/{conversation}") == 403
    assert owner.call("GET", f"conversations/{conversation}")["started_by"] == "sam (removed)"
