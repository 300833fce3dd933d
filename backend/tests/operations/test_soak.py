"""Many clients for minutes on end, beside an ingest."""

import random
import re
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.server import Server
from tests.support.traffic import manual, upload

CLIENTS = 32
SECONDS = 300
SAMPLE_SECONDS = 5
ALLOWED_GROWTH = 1.1
QUESTIONS = (
    "What does the sentry-trace header do?",
    "Order {} was cancelled. How long does a refund take?",
    "How do I reset my password? And can I bring {} dogs?",
    "Is JavaScript SDK version {}.0 supported?",
    "Which way is valve {} turned?",
)


@pytest.mark.slow
@pytest.mark.timeout(SECONDS + 600)
def test_32_clients_beside_an_ingest_get_no_500_and_memory_stays_level(settings):
    def client_at(server):
        return httpx.Client(base_url=server.url, trust_env=False, timeout=SECONDS)

    def keep_asking(seed):
        chance, outcomes = random.Random(seed), Counter()
        with client_at(server) as client:
            while time.monotonic() < end:
                question = chance.choice(QUESTIONS).format(chance.randrange(100_000))
                reply = client.post(chance.choice(("/api/ask", "/api/chat")), json={"question": question})
                assert reply.status_code == 200, reply.text
                assert "event: error" not in reply.text
                outcomes[re.search(r'"verdict":"(\w+)"', reply.text)[1]] += 1
        return outcomes

    def keep_ingesting():
        """The same names again and again, so that the knowledge base itself does not grow."""
        with client_at(server) as client:
            edition = 0
            while time.monotonic() < end:
                report = upload(client, {f"{number}.md": manual(number, edition) for number in range(10)}).json()
                assert all(file["status"] in ("added", "updated") for file in report["files"])
                edition += 1
        return edition

    def megabytes():
        metrics = server.client.get("/metrics").text
        return float(re.search(r"^process_resident_memory_bytes (\S+)", metrics, re.MULTILINE)[1]) / 2**20

    with Server(settings, "--samples") as server, ThreadPoolExecutor(CLIENTS + 1) as pool:
        end = time.monotonic() + SECONDS
        asking = [pool.submit(keep_asking, seed) for seed in range(CLIENTS)]
        ingesting = pool.submit(keep_ingesting)
        memory = []
        while time.monotonic() < end:
            memory.append(megabytes())
            time.sleep(SAMPLE_SECONDS)
        verdicts = sum((client.result() for client in asking), Counter())
        uploads = ingesting.result()
        assert server.client.get("/api/audit/verify").json()["intact"]
        assert '"level": "error"' not in server.log.read_text()

    fifth = len(memory) // 5
    warmed, last = statistics.median(memory[fifth : 2 * fifth]), statistics.median(memory[-fifth:])
    print(f"{dict(verdicts)}, {uploads} uploads, {warmed:.0f} MB in the second minute and {last:.0f} MB in the last")
    assert verdicts.keys() == {"ANSWERED", "REFUSED"}
    assert uploads > 1
    assert last < warmed * ALLOWED_GROWTH
