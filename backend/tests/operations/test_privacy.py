import json
import logging
import re
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from grounded.platform.logs import JsonFormatter
from tests.support.accounts import stored_bytes
from tests.support.documents import add
from tests.support.server import GROUNDED, Server
from tests.support.services import free_port, program
from tests.support.traffic import COVERED, REFUNDS

JWT = "eyJhbGciOiJub25lIn0" + ".eyJzdWIiOiJ6ZWJyYSJ9.qzjwtsignature"
# Each with the piece of it that a tokenizer would keep: a refusal names the words that the documents lack.
SECRETS = {
    "password=qzpassword": "qzpassword",
    "access_token=qzaccess77": "qzaccess",
    "SENTRY_DSN=https://qzdsnkey@o1.example.com/42": "qzdsnkey",
    '{"token": "qzjsontoken"}': "qzjsontoken",
    "Authorization: Basic cXpiYXNpYzpxemJhc2lj": "cxpiyxnpyz",
    "Bearer qzbearer12345": "qzbearer",
    JWT: "qzjwtsignatur",
    "5105 1051 0510 5100": "5105 1051",
}
CONTACTS = {"qzjane.qzdoe@qzmail.example": "qzjane", "+44 20 7946 0958": "7946 0958", "415-555-0132": "555-0132"}

# Calls the C library itself, as a native extension would, so that Python's own sockets see nothing.
NATIVE_CALLS = """
import ctypes, socket, struct, sys

libc = ctypes.CDLL(None)
stream, datagram = (
    struct.pack("H", socket.AF_INET) + struct.pack("!H4B8x", int(port), 127, 0, 0, 1) for port in sys.argv[1:]
)
libc.connect(libc.socket(socket.AF_INET, socket.SOCK_STREAM, 0), stream, 16)
libc.sendto(libc.socket(socket.AF_INET, socket.SOCK_DGRAM, 0), b"x", 1, 0, datagram, 16)
"""


def questions_holding(private):
    return [f"Why is {private} rejected by the router?", f"I use {private}. How long does a refund take?"]


@pytest.fixture
def conversation(client, workspace):
    add(workspace, {"refunds.md": REFUNDS})
    return client.post("/api/conversations", json={}).json()["id"]


def ask(client, question, conversation=None):
    reply = client.post("/api/ask", json={"question": question, "conversation_id": conversation, "quote_only": True})
    assert reply.json()["verdict"] != "CANNOT_CONCLUDE", reply.json()["because"]
    return reply.json()


def found_in(text, pieces):
    return [piece for piece in pieces.values() if piece in text.lower()]


def test_secrets_are_stored_nowhere_and_contact_details_stay_out_of_reports(client, workspace, settings, conversation):
    for private in SECRETS | CONTACTS:
        for question in questions_holding(private):
            turn = ask(client, question, conversation)["turn_id"]
            assert client.post("/api/handoffs", json={"turn_id": turn, "note": question}).is_success
        arguments = {"question": private, "findings": [private]}
        proposal = {"tool_name": "create_escalation_summary", "arguments": arguments, "reason": private}
        proposal_id = client.post("/api/tools/propose", json=proposal).json()["id"]
        assert client.post("/api/tools/execute", json={"proposal_id": proposal_id, "approved": True}).is_success
    workspace.gaps.group()

    assert found_in(stored_bytes(settings.data_dir).decode("latin-1"), SECRETS) == []
    for report in ("/api/audit/export", "/api/gaps"):
        text = client.get(report).text
        assert "router" in text
        assert found_in(text, SECRETS | CONTACTS) == [], report
    kept = client.get(f"/api/conversations/{conversation}").text
    assert found_in(kept, CONTACTS) == list(CONTACTS.values())


def test_an_erased_conversation_leaves_no_bytes_and_a_valid_chain(client, workspace, settings, conversation):
    answered = ask(client, "My qzerased order was cancelled. How long does a refund take?", conversation)
    refused = ask(client, "Is the qzerased router supported by JavaScript SDK 99.0?", conversation)
    ask(client, "Is the qzkept router supported?")
    chunk = answered["retrieved"][0]["chunk_id"]
    for path, body in {
        "/api/handoffs": {"turn_id": refused["turn_id"], "note": "qzerased note"},
        "/api/marks": {"turn_id": answered["turn_id"], "question": "qzerased request", "note": "qzerased remark"},
        "/api/confirmations": {"turn_id": refused["turn_id"], "question": "qzerased router", "chunk_id": chunk},
    }.items():
        assert client.post(path, json=body).is_success, path
    workspace.gaps.group()
    assert b"qzerased" in stored_bytes(settings.data_dir)

    assert client.delete(f"/api/conversations/{conversation}").status_code == 204

    assert b"qzerased" not in stored_bytes(settings.data_dir).lower()
    assert b"qzkept" in stored_bytes(settings.data_dir)
    assert client.get("/api/audit/verify").json()["intact"]
    assert client.get("/api/audit").json()["items"][0]["type"] == "conversation_erased"


def test_the_log_is_json_with_request_ids_and_no_text_of_a_question(settings):
    with Server(settings.model_copy(update={"embedding_model": "none"})) as server:
        reply = server.client.post("/api/ask", json={"question": "qzquestion from jane@example.com"})
        server.client.get("/api/documents/qzpath", params={"q": "qzquery"})
        server.client.get("/qzpage")
        server.stop()
        log = server.log.read_text()
    lines = [json.loads(line) for line in log.splitlines() if not line.startswith("Grounded Support is at")]
    [asked] = [line for line in lines if line["request_id"] == reply.headers["X-Request-ID"]]
    assert (asked["route"], asked["status"], asked["caller"]) == ("/api/ask", 200, "(local)")
    assert "qz" not in log


def test_a_logged_exception_keeps_its_place_and_loses_its_text():
    try:
        int("qzquestion")
    except ValueError:
        record = logging.LogRecord("x", logging.ERROR, "", 0, "Failed for %s", ("jane@example.com",), sys.exc_info())
    line = JsonFormatter().format(record)
    assert json.loads(line)["message"] == "Failed for [email]"
    assert "ValueError" in line
    assert "test_privacy.py" in line
    assert "qzquestion" not in line


def destinations(command, folder, environment):
    """Where a command, its children and their native code try to connect or send. Every connection is refused."""
    trace = folder / "trace"
    tracer = [
        program("strace"),
        "-f",
        "--seccomp-bpf",
        "-s0",
        "-o",
        trace,
        "-e",
        "trace=connect,sendto,sendmsg,sendmmsg",
    ]
    refusal = ["-e", "inject=connect:error=ECONNREFUSED", "-e", "abbrev=none"]
    run = subprocess.run([*tracer, *refusal, *command], env=environment, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return {f"{host}:{port}" for port, host in re.findall(r'_port=htons\((\d+)\)[^"]*"([^"]*)"', trace.read_text())}


def test_the_tracer_sees_the_native_code_of_a_child(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as stream, socket.socket(type=socket.SOCK_DGRAM) as datagram:
        datagram.bind(("127.0.0.1", 0))
        ports = [stream.getsockname()[1], datagram.getsockname()[1]]
        command = ["sh", "-c", '"$@"; true', "sh", sys.executable, "-c", NATIVE_CALLS, *map(str, ports)]
        assert destinations(command, tmp_path, None) == {f"127.0.0.1:{port}" for port in ports}


def test_ingesting_and_asking_reach_nothing_but_ollama(settings, models, tmp_path):
    """Even a name server or a proxy on loopback would pass something on, so no other address is allowed."""
    models.load()
    (tmp_path / "refunds.md").write_text(REFUNDS + " ![Chart](https://images.invalid/chart.png)")
    elsewhere = f"http://127.0.0.1:{free_port()}"
    environment = {name: value for name, value in settings.environment().items() if "TELEMETRY" not in name}
    environment |= {"OTEL_SDK_DISABLED": "false", "HTTP_PROXY": elsewhere, "no_proxy": ""}
    environment |= {"CHROMA_OTEL_GRANULARITY": "all", "CHROMA_OTEL_COLLECTION_ENDPOINT": elsewhere}
    # ONNX Runtime sends its reports only now and then, but stores its device id at once.
    environment |= {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / ".cache"), "HF_HUB_CACHE": HF_HUB_CACHE}

    assert destinations([*GROUNDED, "ingest", "refunds.md"], tmp_path, environment) == set()
    assert destinations([*GROUNDED, "ask", COVERED], tmp_path, environment) == {urlsplit(settings.ollama_url).netloc}
    assert not (tmp_path / ".cache" / "Microsoft").exists()
