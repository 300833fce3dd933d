import threading

import anyio
import pytest

from grounded.core.errors import BusyError
from grounded.platform import queue as queue_module
from grounded.platform.limits import RateLimit
from grounded.platform.meter import Meter
from grounded.platform.queue import QuestionQueue


def test_a_rate_limit_allows_a_burst_and_says_how_long_to_wait():
    time = 0
    limit = RateLimit(3, 60, "Too many.", timer=lambda: time)
    for _ in range(3):
        limit.spend("sam")
    with pytest.raises(BusyError) as refused:
        limit.spend("sam")
    assert refused.value.retry_after_seconds == 20
    limit.spend("kim")
    time = 20
    limit.spend("sam")
    with pytest.raises(BusyError):
        limit.spend("sam")


def test_a_full_queue_refuses_at_once_and_ingestion_waits_for_it_to_empty(monkeypatch):
    monkeypatch.setattr(queue_module, "LONGEST_PAUSE_SECONDS", 300)
    queue = QuestionQueue(2, Meter())
    release = threading.Event()
    order = []

    def question():
        release.wait()
        order.append("question")

    def ingest():
        queue.give_way()
        order.append("ingest")

    async def scenario():
        async with anyio.create_task_group() as tasks:
            for _ in range(2):
                tasks.start_soon(queue.run, question)
            await anyio.wait_all_tasks_blocked()
            tasks.start_soon(anyio.to_thread.run_sync, ingest)
            try:
                with pytest.raises(BusyError):
                    await queue.run(question)
                await anyio.sleep(0.05)
            finally:
                release.set()
        return await queue.run(lambda: "room again")

    assert anyio.run(scenario) == "room again"
    assert order == ["question", "question", "ingest"]
