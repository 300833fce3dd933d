"""A server that is killed at random moments keeps all that it acknowledged, and runs no tool twice."""

import itertools
import json
import random
import signal
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.support.server import Server
from tests.support.settings import settings_in
from tests.support.shop import Shop, tools_file
from tests.support.traffic import COVERED, REFUNDS, approve, ask, manual, propose_ticket, upload

MANUALS = 6
SECTIONS = 6


class Team:
    """Keeps working until the server is gone, and remembers what it was told."""

    def __init__(self, client, shop):
        self.client = client
        self.shop = shop
        self.numbers = itertools.count()
        # For each manual: the edition last acknowledged (None: its absence), then those that a restart may resume.
        self.editions = defaultdict(lambda: [None])
        self.proposals = {}
        self.executed = set()
        self.questions = {}

    def upload(self):
        edition = next(self.numbers)
        numbers = random.Random(edition).sample(range(MANUALS), 2)
        for number in numbers:
            self.editions[number].append(edition)
        report = upload(self.client, {f"{number}.md": manual(number, edition, SECTIONS) for number in numbers}).json()
        assert all(file["status"] in ("added", "updated") for file in report["files"])
        self.editions |= {number: [edition] for number in numbers}

    def approve(self):
        subject = f"ticket {next(self.numbers)}"
        proposal_id = propose_ticket(self.client, subject).json()["id"]
        self.proposals[proposal_id] = subject
        assert approve(self.client, proposal_id).json()["proposal"]["status"] == "executed"
        self.executed.add(proposal_id)

    def ask(self):
        # The quoted line makes each question unique, and no model reads it.
        question = f"{COVERED}\n\n> Receipt {next(self.numbers)}"
        answer = ask(self.client, question).json()
        assert answer["verdict"] == "ANSWERED", answer["because"]
        self.questions[answer["audit_id"]] = question

    def check_documents(self):
        listed = {item["filename"]: item for item in self.client.get("/api/documents").json()["items"]}
        for number, editions in self.editions.items():
            item = listed.get(f"{number}.md")
            if item is None or (item["status"], item["chunks"]) == ("loading", 0):
                assert None in editions
                continue
            text = self.client.get(f"/api/documents/{item['id']}").json()["text"]
            [edition] = [edition for edition in editions if text.strip() == manual(number, edition, SECTIONS)]
            search = {"query": f"manual M{number}X", "top_k": 100, "rerank": False}
            found = self.client.post("/api/search", json=search).json()
            passages = [passage["text"] for passage in found["results"] if passage["document_id"] == item["id"]]
            assert (item["status"], item["chunks"]) == ("ready", len(passages))
            assert "".join(passages).count(f"E{edition}X") >= SECTIONS
            assert all(check["hits"] == check["looked_in"] for check in found["checked"] if check["name"] == "vectors")

    def check_tools(self):
        # As an operator would who saw no reply: approves again.
        for proposal_id in self.proposals.keys() - self.executed:
            assert approve(self.client, proposal_id).status_code in (200, 409)
        for proposal_id in self.executed:
            assert self.client.get(f"/api/tools/proposals/{proposal_id}").json()["status"] == "executed"
        # A kill can fall between a request's headers and its body.
        bodies = [request.body for request in self.shop.received if request.body]
        runs = Counter(json.loads(body)["ticket"]["subject"] for body in bodies)
        assert set(runs.values()) <= {1}
        assert all(f"Support: {self.proposals[proposal_id]}" in runs for proposal_id in self.executed)

    def check_audit(self):
        assert self.client.get("/api/audit/verify").json()["intact"]
        events = map(json.loads, self.client.get("/api/audit/export").text.splitlines())
        details = {str(event["link"]["position"]): json.loads(event["details"]["text"]) for event in events}
        assert all(details[audit_id]["question"] == question for audit_id, question in self.questions.items())
        assert self.executed <= {event.get("proposal_id") for event in details.values() if "result" in event}


def until_killed(act):
    with suppress(httpx.TransportError):
        while True:
            act()


@pytest.mark.slow
@pytest.mark.timeout(3600)
@pytest.mark.parametrize(("store", "kills"), [("chroma", 50), ("sqlite", 100), ("postgresql", 50)])
def test_two_hundred_kills_lose_nothing_that_was_acknowledged(store, kills, request, tmp_path):
    moments = random.Random(store)
    # Only the embedded Chroma needs the models. Without them a larger share of the kills falls inside a write.
    changes = {} if store == "chroma" else {"embedding_model": "none"}
    if store == "postgresql":
        changes["database_url"] = request.getfixturevalue("postgres").new_database()

    def slowly(handler):
        time.sleep(0.03)
        handler.send(200, b"{}")

    with (
        Shop() as shop,
        Server(settings_in(tmp_path / "data", tools_file=tools_file(tmp_path, shop.url), **changes)) as server,
    ):
        shop.reply = slowly
        team = Team(server.client, shop)
        acts = (team.upload, team.approve, team.ask)
        upload(server.client, {"refunds.md": REFUNDS})
        for _ in range(kills):
            # Once each before the clock starts, so that the kill finds work in progress and not models loading.
            for act in acts:
                act()
            with ThreadPoolExecutor() as pool:
                work = [pool.submit(until_killed, act) for act in acts]
                time.sleep(moments.uniform(0.05, 1))
                server.stop(signal.SIGKILL)
            for finished in work:
                finished.result()
            server.start()
            team.check_documents()
        team.check_tools()
        team.check_audit()
    unanswered = len(team.proposals) - len(team.executed)
    print(f"{len(team.questions)} questions and {len(team.executed)} runs acknowledged; {unanswered} approvals cut off")
