"""Shares the processor's cores between everybody's batches."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WORKERS = 8


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


WORKERS = min(usable_cores(), MOST_WORKERS)
_pool = ThreadPoolExecutor(WORKERS, thread_name_prefix="model")


def spread(work: Callable[[Item], Result], items: Sequence[Item], size: Callable[[Item], int]) -> list[Result]:
    """Maps in parallel. The largest items start first, so that the cores finish together."""
    if len(items) == 1:
        return [work(items[0])]
    # A batch queues only a few items at a time, so a question never waits behind a whole ingest.
    room = threading.Semaphore(2 * WORKERS)
    futures = {}
    for place in sorted(range(len(items)), key=lambda place: -size(items[place])):
        room.acquire()
        futures[place] = _pool.submit(work, items[place])
        futures[place].add_done_callback(lambda _: room.release())
    return [futures[place].result() for place in range(len(items))]
