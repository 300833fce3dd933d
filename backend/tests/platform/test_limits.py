import threading

import anyio
import pytest

from grounded.core.errors import BusyError
from grounded.platform import queue as queue_module
from grounded.platform.limits import RateLimit
from grounded.platform.meter import Meter
from grounded.platform.queue import DECIDED_AT_ONCE, ModelTurns, QuestionQueue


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
    queue = QuestionQueue(2, Meter(), ModelTurns())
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


def test_a_question_of_a_quiet_workspace_goes_ahead_of_a_busy_ones_backlog():
    turns, backlog = ModelTurns(), 5 * DECIDED_AT_ONCE
    busy, quiet = (QuestionQueue(backlog, Meter(name), turns) for name in ("busy", "quiet"))
    may_finish = threading.Semaphore(0)

    async def scenario():
        async with anyio.create_task_group() as tasks:
            try:
                for _ in range(backlog):
                    tasks.start_soon(busy.run, may_finish.acquire)
                await anyio.wait_all_tasks_blocked()
                with pytest.raises(BusyError):
                    await busy.run(list)
                answered = anyio.Event()
                tasks.start_soon(quiet.run, lambda: anyio.from_thread.run_sync(answered.set))
                await anyio.wait_all_tasks_blocked()
                may_finish.release()
                await answered.wait()
                return turns.depth
            finally:
                may_finish.release(backlog)

    assert anyio.run(scenario) >= backlog - 1
