import json

import pytest

from grounded.audit.store import AuditStore
from grounded.core.errors import UnavailableError
from grounded.replies.wording.writer import Writer
from tests.support.documents import add

ARTICLES = {
    "refunds.md": "# Refunds 🙂\n\nA refund takes 14 days to reach your card.",
    "passwords.md": "# Passwords\n\nTo reset your password, select Forgot password on the sign-in page.",
}
COVERED = "How do I reset my password?"


@pytest.fixture
def loaded(client, workspace):
    add(workspace, ARTICLES)
    return client


def events(client, question):
    response = client.post("/api/chat", json={"question": question})
    assert response.headers["Content-Type"].startswith("text/event-stream")
    messages = (
        dict(line.split(": ", 1) for line in block.split("\r\n")) for block in response.text.strip().split("\r\n\r\n")
    )
    return [(message["event"], json.loads(message["data"])) for message in messages if "event" in message]


def test_the_stream_is_meta_then_tokens_then_the_answer(loaded):
    (first, meta), *tokens, (last, answer) = events(loaded, COVERED)

    assert (first, {name for name, _ in tokens}, last) == ("meta", {"token"}, "done")
    assert "".join(token["text"] for _, token in tokens) == answer["answer"]
    assert meta == {field: answer[field] for field in meta}
    assert (meta["verdict"], meta["retrieved"][0]["filename"]) == ("ANSWERED", "passwords.md")
    assert answer["wording"]["by"] == "quote"
    assert "Ollama" in answer["wording"]["notice"]


def test_a_citation_is_a_slice_in_code_points(loaded):
    [cited] = loaded.post("/api/ask", json={"question": "How long does a refund take?"}).json()["citations"]
    text = loaded.get(f"/api/documents/{cited['document_id']}").json()["text"]
    assert text[cited["start"] : cited["end"]] == cited["quote"] == "A refund takes 14 days to reach your card."


def test_a_refusal_streams_no_token_and_carries_a_hand_off(loaded):
    _, (last, answer) = events(loaded, "What is the capital of France?")
    assert (last, answer["verdict"], answer["answer"], answer["citations"]) == ("done", "REFUSED", None, [])
    assert "capital of France" in answer["handoff"]


def test_a_stream_that_breaks_ends_in_one_error_event(loaded, monkeypatch):
    async def broken(*_, **__):
        raise RuntimeError("private words")
        yield

    monkeypatch.setattr(Writer, "word", broken)
    _, (last, failure) = events(loaded, COVERED)
    assert (last, failure["error"]["code"]) == ("error", "internal_error")
    assert "private words" not in failure["error"]["message"]


def test_with_no_documents_nothing_is_concluded(client):
    response = client.post("/api/ask", json={"question": COVERED})
    assert response.status_code == 200
    assert (response.json()["verdict"], response.json()["reason"]) == ("CANNOT_CONCLUDE", "empty_knowledge_base")


def test_no_verdict_is_given_when_it_cannot_be_recorded(loaded, monkeypatch):
    def full(*_, **__):
        raise UnavailableError("The database cannot be used: disk is full")

    monkeypatch.setattr(AuditStore, "append", full)
    answer = loaded.post("/api/ask", json={"question": COVERED}).json()
    assert (answer["verdict"], answer["answer"], answer["audit_id"]) == ("CANNOT_CONCLUDE", None, None)
    assert "disk is full" in answer["because"]


def test_the_decision_is_in_the_audit_trail(loaded):
    answer = loaded.post("/api/ask", json={"question": COVERED, "quote_only": True}).json()
    [event] = loaded.get("/api/audit", params={"limit": 1}).json()["items"]
    assert (event["id"], event["type"]) == (answer["audit_id"], "question")
    assert (event["details"]["question"], event["details"]["verdict"]) == (COVERED, "ANSWERED")
    assert event["details"]["retrieved"][0]["chunk_id"] == answer["retrieved"][0]["chunk_id"]


@pytest.mark.parametrize("route", ["/api/ask", "/api/chat"])
@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (json.dumps({"question": " \n"}), 422, "empty"),
        (json.dumps({"question": "a" * 50_001}), 422, "50,000"),
        (json.dumps({"question": COVERED, "conversation_id": "gone"}), 404, "conversation"),
        ('{"question": "half \\ud83d"}', 422, "Unicode"),
        ('{"question": ', 422, "JSON"),
        ("{}", 422, "question"),
    ],
    ids=["blank", "long", "conversation", "surrogate", "cut off", "missing"],
)
def test_bad_input_gets_a_status_and_its_cause(client, route, body, status, cause):
    response = client.post(route, content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == status
    assert cause in response.json()["error"]["message"]


def test_a_nul_in_a_pasted_log_does_no_harm(loaded):
    assert loaded.post("/api/ask", json={"question": f"\0{COVERED}"}).json()["verdict"] == "ANSWERED"


def test_search_gives_every_score_and_reranks_on_request(loaded):
    def best(**options):
        return loaded.post("/api/search", json={"query": COVERED, "top_k": 1, **options}).json()["results"]

    [plain], [reranked] = best(rerank=False), best(rerank=True)
    assert (plain["filename"], plain["final_rank"], plain["rerank_score"]) == ("passwords.md", 1, None)
    assert reranked["rerank_score"] > 0.5
    assert reranked["combined_score"] == plain["combined_score"]


def test_health_names_what_is_down(client):
    health = client.get("/health").json()
    statuses = {name: dependency["status"] for name, dependency in health["dependencies"].items()}
    assert (health["status"], statuses["database"], statuses["ollama"]) == ("degraded", "ok", "down")


@pytest.mark.parametrize("accept", ["application/json", "text/html"])
def test_an_unknown_route_has_the_one_error_shape(client, accept):
    response = client.get("/api/nothing", headers={"Accept": accept})
    assert (response.status_code, response.json()["error"]["code"]) == (404, "not_found")


@pytest.mark.parametrize("body", ["9" * 5_000, "[" * 100_000], ids=["long number", "deep"])
def test_json_that_python_cannot_read_is_bad_input_on_a_route_with_no_body(client, body):
    response = client.post("/api/conversations", content=body, headers={"Content-Type": "application/json"})
    assert (response.status_code, response.json()["error"]["code"]) == (422, "invalid_input")


def test_a_link_into_the_workbench_opens_its_page(client):
    response = client.get("/documents/abc", headers={"Accept": "text/html"})
    assert (response.status_code, response.text) == (200, client.get("/").text)
    assert "<script" in response.text
