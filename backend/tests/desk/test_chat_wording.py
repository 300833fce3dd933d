"""Streaming, through the real server."""

import json
import threading
from itertools import islice

import httpx
import pytest

from grounded.platform.ollama.chat import STALL_SECONDS
from tests.support.scripted_ollama import DONE, STALL, ScriptedOllama
from tests.support.server import Server, grounded
from tests.support.services import Nginx, wait_until
from tests.support.settings import settings_in

REFUND = "You can ask for a refund within 14 days of the purchase."
SEATS = "The Team plan includes 10 seats."
FAITHFUL = "You may ask for a refund within 14 days of the purchase."
QUESTION = {"question": "Within how many days can I ask for a refund?"}


@pytest.fixture(scope="module")
def ollama():
    with ScriptedOllama() as scripted:
        yield scripted


@pytest.fixture(scope="module")
def server(ollama, tmp_path_factory):
    settings = settings_in(tmp_path_factory.mktemp("data"), ollama_url=ollama.url)
    files = {"billing/faq.md": f"# Refunds\n\n{REFUND}", "plans/faq.md": f"# Seats\n\n{SEATS}"}
    folder = tmp_path_factory.mktemp("docs")
    for name, text in files.items():
        (folder / name).parent.mkdir()
        (folder / name).write_text(text)
    assert grounded(settings, "ingest", folder / "billing", folder / "plans").returncode == 0
    with Server(settings) as running:
        yield running


def events(response):
    name = None
    for line in response.iter_lines():
        if line.startswith("event:"):
            name = line.removeprefix("event:").strip()
        elif line.startswith("data:"):
            yield name, json.loads(line.removeprefix("data:"))


def audited(server, event_type):
    return [item for item in server.client.get("/api/audit").json()["items"] if item["type"] == event_type]


def test_behind_nginx_events_arrive_one_at_a_time(ollama, server):
    first, second = threading.Event(), threading.Event()
    ollama.play([first, f"{FAITHFUL} Thanks", second, " for asking!", DONE])
    with (
        Nginx(server.url) as proxy,
        httpx.stream("POST", f"{proxy.url}/api/chat", json=QUESTION, timeout=120, trust_env=False) as response,
    ):
        stream = events(response)
        assert next(stream)[0] == "meta"
        first.set()
        assert next(stream) == ("token", {"text": f"{FAITHFUL} [1]"})
        second.set()
        token, (name, answer) = stream
    assert token == ("token", {"text": " Thanks for asking!"})
    assert (name, answer["answer"]) == ("done", f"{FAITHFUL} [1] Thanks for asking!")


def test_stop_closes_ollamas_connection_and_is_audited(ollama, server):
    ollama.play([f"{FAITHFUL} You", STALL])
    with server.client.stream("POST", "/api/chat", json=QUESTION) as response:
        assert [name for name, _ in islice(events(response), 2)] == ["meta", "token"]
    # Well before the stall itself would end the connection.
    assert ollama.hung_up.wait(STALL_SECONDS / 2)
    assert wait_until(lambda: audited(server, "wording_stopped"), "the stop to be audited")


def test_a_dropped_sentence_is_in_the_details_and_the_audit_but_not_in_the_reply(ollama, server):
    lie = "You also get a $20 voucher."
    ollama.play([f"{FAITHFUL} {lie}", DONE])
    answer = server.client.post("/api/ask", json=QUESTION).json()
    assert answer["wording"]["by"] == "mixed"
    assert answer["wording"]["dropped"] == [{"text": lie, "reason": "“$20” is not in the evidence."}]
    assert "voucher" not in answer["answer"] + answer["draft"]
    assert lie in json.dumps(audited(server, "wording"))


def test_with_two_files_of_one_name_each_label_opens_its_own_text(ollama, server):
    ollama.play([f"{FAITHFUL} [2]", DONE], [f"{SEATS} [1]", DONE])
    question = f"{QUESTION['question']} How many seats does the Team plan include?"
    answer = server.client.post("/api/ask", json={"question": question}).json()
    assert answer["answer"] == f"{FAITHFUL} [1]\n\n{SEATS} [2]"
    for citation, quote in zip(answer["citations"], (REFUND, SEATS), strict=True):
        text = server.client.get(f"/api/documents/{citation['document_id']}").json()["text"]
        assert (citation["filename"], text[citation["start"] : citation["end"]]) == ("faq.md", quote)
