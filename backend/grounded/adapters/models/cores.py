"""Shares the processor's cores between everybody's batches."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WORKERS = 8


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


WORKERS = min(usable_cores(), MOST_WORKERS)
_pool = ThreadPoolExecutor(WORKERS, thread_name_prefix="model")


def spread(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Maps in parallel. A batch queues only a few items at a time, so a question never waits behind a whole ingest."""
    if len(items) == 1:
        return [work(items[0])]
    results: list[Result] = []
    queued: deque[Future[Result]] = deque()
    for item in items:
        if len(queued) == 2 * WORKERS:
            results.append(queued.popleft().result())
        queued.append(_pool.submit(work, item))
    return results + [future.result() for future in queued]
