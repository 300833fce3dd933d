"""The official client against the real command: over stdio, over HTTP, and through nginx."""

import re
import sys
from pathlib import Path

import anyio
import pytest
from mcp import Client, MCPError, StdioServerParameters

from grounded.app.wiring import open_workspace
from grounded.core.callers import LOCAL_USER
from grounded.knowledge.types import INTERNAL_UPLOADS, Source
from tests.support.documents import add
from tests.support.server import Server
from tests.support.services import Nginx, free_port
from tests.support.settings import settings_in

HOUSEHOLD = Path(__file__).parent / "household"
RENT = "How much is the rent?"
GARDEN = "Who is responsible for the garden?"
WASHER = "When does the washing machine's warranty end?"
ALARM = "What is the alarm code?"
QUESTION_TOOLS = ("ask", "resolve_or_escalate", "get_evidence", "say", "why_refused")
CALLS = [
    *((tool, question) for tool in QUESTION_TOOLS for question in (RENT, WASHER, ALARM, " ")),
    ("say", GARDEN),
    ("sources", None),
    ("list_topics", None),
]
EACH_TOOL_ONCE = [(tool, question) for tool, question in CALLS if question in (RENT, None)]


def stdio(settings, *arguments):
    return StdioServerParameters(
        command=sys.executable, args=["-m", "grounded", "mcp", *arguments], env=settings.environment()
    )


def session(target, work, mode="auto"):
    async def run():
        async with Client(target, mode=mode) as client:
            return await work(client)

    return anyio.run(run)


def call_all(target, calls=CALLS, mode="auto"):
    """Each call's payload, and under "version" the revision that was negotiated."""

    async def work(client):
        payloads = {"version": client.protocol_version}
        for tool, question in calls:
            result = await client.call_tool(tool, {"question": question} if question else {})
            assert not result.is_error, result.content
            payloads[tool, question] = result.structured_content
        return payloads

    return session(target, work, mode)


@pytest.fixture(scope="module")
def household(tmp_path_factory, models):
    settings = settings_in(tmp_path_factory.mktemp("household"))
    with open_workspace(settings, models=models) as workspace:
        workspace.library.sync(Source(kind="folder", location=str(HOUSEHOLD)), LOCAL_USER)
        add(workspace, {"broken.pdf": "%PDF-1.7 cut off"})
        add(
            workspace,
            {"private.md": "# Private\n\nThe alarm code is 4821.", "private.pdf": ""},
            source=INTERNAL_UPLOADS,
        )
    return settings


@pytest.fixture(scope="module")
def server(household):
    with Server(household) as server:
        yield server


@pytest.fixture(scope="module")
def url(server):
    return f"{server.url}/mcp"


@pytest.fixture(scope="module")
def payloads(url):
    return call_all(url)


def test_every_transport_and_revision_gives_the_same_payloads(payloads, server, household):
    assert payloads["version"] == "2026-07-28"
    assert call_all(stdio(household), mode="legacy") == payloads | {"version": "2025-11-25"}
    with Nginx(server.url) as proxy:
        proxied = call_all(f"{proxy.url}/mcp", EACH_TOOL_ONCE, mode="legacy")
    assert proxied == {call: payloads[call] for call in EACH_TOOL_ONCE} | {"version": "2025-11-25"}


def test_the_household_papers_give_all_three_verdicts(payloads):
    for tool in ("ask", "resolve_or_escalate", "say", "why_refused"):
        verdicts = [payloads[tool, question]["verdict"] for question in (RENT, WASHER, " ")]
        assert verdicts == ["ANSWERED", "REFUSED", "CANNOT_CONCLUDE"]
    outcomes = [payloads["resolve_or_escalate", question]["outcome"] for question in (RENT, WASHER, " ")]
    assert outcomes == ["resolved", "escalated", "escalated"]
    assert "£950" in payloads["ask", RENT]["citations"][0]["quote"]


def test_what_is_spoken_is_one_plain_sentence(payloads):
    rent, garden, washer, failed = (payloads["say", question]["spoken"] for question in (RENT, GARDEN, WASHER, " "))
    assert rent.startswith("According to Lease, the rent is £950 a month")
    assert garden == "According to Lease, the tenant is responsible for the garden, including mowing the lawn."
    assert all(words in washer.lower() for words in ("lease", "boiler warranty", "no answer", "washing machine"))
    assert "couldn't run the check" in failed
    for sentence in (rent, garden, washer, failed):
        assert not re.search(r"[.?!] |[\[\]*#`]|\.(md|txt)", sentence)


def test_a_refusal_shows_its_search(payloads):
    trail = payloads["why_refused", WASHER]
    touched = {document["filename"]: document["matching_lines"] for document in trail["documents"]}
    assert touched == {"boiler-warranty.txt": 4, "insurance-policy.md": 0, "lease.md": 0}
    assert trail["documents_searched"] == 3
    assert "washing" in trail["failed"][0]
    assert "threshold" in trail["failed"][0]


def test_evidence_has_no_verdict_unless_it_could_not_be_had(payloads):
    assert "verdict" not in payloads["get_evidence", RENT]
    assert "£950" in payloads["get_evidence", RENT]["passages"][0]["text"]
    failed = payloads["get_evidence", " "]
    assert (failed["verdict"], failed["because"]) == ("CANNOT_CONCLUDE", "The question is empty.")


def test_sources_tell_loaded_from_failed(payloads):
    sources = payloads["sources", None]
    assert [one["filename"] for one in sources["loaded"]] == ["boiler-warranty.txt", "insurance-policy.md", "lease.md"]
    assert [(one["filename"], bool(one["message"])) for one in sources["failed"]] == [("broken.pdf", True)]
    assert "Lease > Garden" in payloads["list_topics", None]["documents"][-1]["headings"]


def test_no_payload_holds_an_internal_document_a_time_or_a_proposal(payloads):
    assert payloads["ask", ALARM]["verdict"] == "REFUSED"
    assert not re.search(r"private\.|code is 4821|updated_at|audit_id|turn_id|proposals", str(payloads))


def test_calls_are_audited(payloads, server):
    events = server.client.get("/api/audit", params={"type": "agent_called", "limit": 200}).json()["items"]
    assert {event["details"]["tool"] for event in events} >= {tool for tool, _ in CALLS}


def test_explaining_a_refusal_does_not_count_it_again(url, server):
    before = server.client.get("/api/activity").raise_for_status().json()
    call_all(url, [("why_refused", WASHER)])
    assert server.client.get("/api/activity").json() == before
    call_all(url, [("say", WASHER)])
    assert server.client.get("/api/activity").json() != before


def test_the_hints_the_instructions_the_prompt_and_the_resource(url):
    async def work(client):
        tools = (await client.list_tools()).tools
        assert {tool.name for tool in tools} == {tool for tool, _ in CALLS}
        for hints in (tool.annotations for tool in tools):
            assert (hints.read_only_hint, hints.idempotent_hint) == (True, True)
            assert (hints.destructive_hint, hints.open_world_hint) == (False, False)
        assert "not a gap to fill" in client.instructions
        assert (await client.get_prompt("support_triage", {"question": RENT})).messages[0].content.text.endswith(RENT)
        cited = (await client.call_tool("ask", {"question": RENT})).structured_content["citations"][0]
        for name in (cited["document_id"], cited["filename"]):
            [document] = (await client.read_resource(f"kb://document/{name}")).contents
            assert document.text[cited["start"] : cited["end"]] == cited["quote"]
        with pytest.raises(MCPError, match="no such document"):
            await client.read_resource("kb://document/private.md")

    session(url, work)


def test_a_folder_is_served_with_no_set_up_and_no_download(tmp_path):
    settings = settings_in(tmp_path / "data", embedding_model="none", cache_dir=tmp_path / "cache")
    calls = [("ask", question) for question in (RENT, GARDEN, WASHER)]

    payloads = call_all(stdio(settings, "--docs", str(HOUSEHOLD)), calls)

    assert [payloads[call]["verdict"] for call in calls] == ["ANSWERED", "ANSWERED", "REFUSED"]
    # The small message model ships in the package, so it needs no download.
    assert set(payloads["ask", RENT]["provenance"]["models"].values()) == {"none", "roles-lite"}
    assert not settings.cache_dir.exists()
    assert not (settings.data_dir / "grounded.db").exists()


def test_the_samples_are_served_from_a_directory_of_their_own(tmp_path):
    settings = settings_in(tmp_path / "data", embedding_model="none")
    loaded = call_all(stdio(settings, "--samples"), [("sources", None)])["sources", None]["loaded"]
    assert "refund-policy.md" in [document["filename"] for document in loaded]
    assert not (settings.data_dir / "grounded.db").exists()


def test_a_database_that_is_down_is_a_verdict_in_every_tool(tmp_path):
    settings = settings_in(tmp_path, database_url=f"postgresql://grounded@127.0.0.1:{free_port()}/grounded")

    payloads = call_all(stdio(settings), EACH_TOOL_ONCE)

    assert {payloads[call]["verdict"] for call in EACH_TOOL_ONCE} == {"CANNOT_CONCLUDE"}
    assert "The database cannot be used" in payloads["sources", None]["because"]
