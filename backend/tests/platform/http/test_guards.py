import re

import pytest
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families

from grounded.app.serve import application
from grounded.core.errors import InvalidInputError
from grounded.platform.http import guards
from grounded.platform.http.origins import require_account_beyond_loopback
from tests.support.accounts import PASSWORD, bearer
from tests.support.documents import add
from tests.support.traffic import REFUNDS

OPEN_TO_ALL = {"get_session", "sign_in", "sign_out", "health"}
# Every other operation that changes something needs an operator at least, so a new one is placed here on purpose.
CHANGES_BY_A_VIEWER = {
    "edit_draft",
    "change_draft",
    *("ask", "chat", "search", "verify_claim", "keep_reply", "read_ticket", "start_conversation"),
    *("change_own_password", "issue_token", "revoke_token"),
}
FOR_ADMINS = [
    ("POST", "/api/upload"),
    ("POST", "/api/ingest"),
    ("DELETE", "/api/documents/x"),
    ("PATCH", "/api/sources/x"),
    ("DELETE", "/api/sources/x"),
    ("PUT", "/api/template"),
    ("GET", "/api/accounts"),
    ("POST", "/api/accounts"),
    ("PATCH", "/api/accounts/x"),
    ("DELETE", "/api/accounts/x"),
    ("GET", "/api/audit/export"),
    ("GET", "/api/audit/verify"),
    ("GET", "/api/server/audit"),
    ("GET", "/api/server/audit/export"),
]


def operations(client):
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            yield operation["operationId"], method.upper(), re.sub(r"{\w+}", "x", path)


def client_with(workspace, settings, **changes):
    return TestClient(application(workspace, settings.model_copy(update=changes)), base_url="http://127.0.0.1")


def test_once_an_account_exists_no_route_is_left_open(client, workspace):
    bearer(workspace, "admin")
    everything = [*operations(client), ("mcp", "POST", "/mcp"), ("mcp", "GET", "/mcp/")]
    for headers in ({}, {"Authorization": "Bearer gst_wrong"}, {"Cookie": "grounded_session=wrong"}):
        replies = {name: client.request(method, path, headers=headers) for name, method, path in everything}
        assert {name for name, reply in replies.items() if reply.status_code != 401} == OPEN_TO_ALL
    assert replies["health"].json()["dependencies"] == {}
    assert replies["get_session"].json().items() >= {"accounts_exist": True, "caller": None}.items()


def test_each_role_may_do_what_it_is_for(client, workspace):
    viewer, operator, admin = (bearer(workspace, role) for role in ("viewer", "operator", "admin"))
    allowed = {
        name
        for name, method, path in operations(client)
        if method != "GET" and client.request(method, path, headers=viewer).status_code != 403
    }
    assert allowed - OPEN_TO_ALL == CHANGES_BY_A_VIEWER
    assert client.get("/api/documents", headers=viewer).status_code == 200
    assert client.get("/api/audit", headers=viewer).status_code == 403
    for method, path in FOR_ADMINS:
        assert client.request(method, path, headers=operator).status_code == 403, path
        assert client.request(method, path, headers=admin).status_code not in (401, 403), path


def test_a_session_lives_in_a_cookie_that_scripts_and_other_sites_cannot_use(client):
    ada = {"name": "ada", "password": PASSWORD}
    assert client.post("/api/accounts", json=ada | {"role": "admin"}).status_code == 201
    assert client.post("/api/session", json=ada | {"password": "a guess"}).status_code == 401
    signed_in = client.post("/api/session", json=ada)
    assert signed_in.json()["caller"] == {"name": "ada", "role": "admin"}
    assert {"httponly", "samesite=strict"} <= set(signed_in.headers["Set-Cookie"].lower().split("; "))
    assert client.get("/api/audit").json()["items"][0]["actor"] == "ada"
    kept = {"Cookie": f"grounded_session={client.cookies['grounded_session']}"}
    assert client.delete("/api/session").status_code == 204
    assert client.get("/api/audit", headers=kept).status_code == 401
    assert "Secure" in client.post("https://127.0.0.1/api/session", json=ada).headers["Set-Cookie"]


def test_other_hosts_and_other_sites_pages_are_refused(workspace, settings):
    client = client_with(workspace, settings, allowed_hosts="https://Support.example:8443/, help.example")
    refused = [
        {"Host": "other.example"},
        {"Host": "127.0.0.1.other.example"},
        {"Host": "["},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ]
    for headers in refused:
        for path in ("/api/ingest", "/api/session", "/mcp"):
            assert client.post(path, headers=headers).json()["error"]["code"] == "forbidden", (path, headers)
    accepted = [
        {"Host": "localhost:8010", "Origin": "http://localhost:8010", "Sec-Fetch-Site": "same-origin"},
        {"Host": "[::1]:8010"},
        {"Host": "help.example"},
        {"Origin": "https://support.example:8443"},
    ]
    for headers in accepted:
        assert client.post("/api/conversations", json={}, headers=headers).is_success, headers
    assert client.get("/health", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


@pytest.mark.parametrize(("host", "allowed"), [("0.0.0.0", ""), ("::", ""), ("", ""), ("127.0.0.1", "help.example")])
def test_with_no_account_the_server_stays_on_loopback(host, allowed):
    with pytest.raises(InvalidInputError, match="grounded user add"):
        require_account_beyond_loopback(host, allowed, accounts_exist=False)
    require_account_beyond_loopback(host, allowed, accounts_exist=True)
    require_account_beyond_loopback("::1", "localhost", accounts_exist=False)


def test_with_no_account_a_request_forwarded_from_elsewhere_is_refused(workspace, settings):
    client = TestClient(application(workspace, settings), base_url="http://127.0.0.1", client=("192.0.2.1", 1))
    assert client.get("/api/documents").status_code == 403
    assert client.get("/api/documents", headers=bearer(workspace, "viewer")).status_code == 200


def test_every_reply_has_the_security_headers_and_its_own_id(workspace, settings, monkeypatch):
    client = TestClient(application(workspace, settings), base_url="http://127.0.0.1", raise_server_exceptions=False)
    monkeypatch.setattr(workspace.audit, "types", lambda: 1 / 0)
    replies = [client.get(path) for path in ("/", "/docs", "/api/documents", "/api/nothing", "/api/audit/types")]
    assert replies[-1].json()["error"]["code"] == "internal_error"
    replies.append(client.get("/", headers={"Host": "other.example"}))
    for reply in replies:
        assert reply.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert len({reply.headers["X-Request-ID"] for reply in replies}) == len(replies)
    assert replies[2].headers["Cache-Control"] == "no-store"


def test_a_body_past_the_limit_is_refused_whether_or_not_it_declares_its_length(client):
    piece = b" " * guards.MEGABYTE
    for content in (piece * 3, iter([piece] * 3)):
        reply = client.post("/api/ask", content=content, headers={"Content-Type": "application/json"})
        assert reply.status_code == 413
        error = reply.json()["error"]
        assert error == {"code": "too_large", "message": "This request may hold up to 2 MB.", "fields": {}}
    assert set(guards.LARGER_BODY_BYTES) <= {path for _, _, path in operations(client)}


def test_an_error_holds_all_that_the_openapi_document_requires(client):
    required = client.get("/openapi.json").json()["components"]["schemas"]["Problem"]["required"]
    assert set(required) <= client.get("/api/documents/absent").json()["error"].keys()


def test_the_rate_limit_is_for_each_account_and_spares_local_scripts(workspace, settings):
    client = client_with(workspace, settings, requests_per_minute=1)

    def statuses(headers):
        return [client.get("/api/documents", headers=headers).status_code for _ in range(2)]

    assert statuses({}) == [200, 200]
    assert statuses({"Origin": "http://127.0.0.1"}) == [200, 429]
    viewer, admin = bearer(workspace, "viewer"), bearer(workspace, "admin")
    assert statuses(viewer) == statuses(admin) == [200, 429]
    assert 0 < int(client.get("/api/documents", headers=admin).headers["Retry-After"]) <= 60


def test_metrics_count_verdicts_stages_and_dependencies(client, workspace):
    add(workspace, {"refunds.md": REFUNDS})
    client.post("/api/ask", json={"question": "How long does a refund take?", "quote_only": True})
    client.get("/api/documents/typed-by-somebody")
    families = text_string_to_metric_families(client.get("/metrics").text)
    values = {(sample.name, *sample.labels.values()): sample.value for family in families for sample in family.samples}
    assert values["grounded_verdicts_total", "grounded", "ANSWERED"] == 1
    assert values["grounded_stage_seconds_count", "decide"] == 1
    assert values["grounded_requests_total", "/api/documents/{document_id}", "404"] == 1
    assert values["grounded_queue_depth",] == 0
    assert (values["grounded_dependency_up", "database"], values["grounded_dependency_up", "ollama"]) == (1, 0)
