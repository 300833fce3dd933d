"""Times rivals in turns, so that a busy machine slows them alike and their ratio survives."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median
from typing import TypeVar

from grounded.core.batches import batched

Item = TypeVar("Item")

# PyTorch's threads spin for 200 ms after their work, which would be charged to whoever runs next.
SETTLE_SECONDS = 0.25


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def settle() -> None:
    time.sleep(SETTLE_SECONDS)


def medians_in_turns(items: Sequence[Item], *rivals: Callable[[Item], object], turn: int = 6) -> list[float]:
    """Each rival's median time for an item."""
    times: list[list[float]] = [[] for _ in rivals]
    for batch in batched(items, turn):
        for rival, taken in zip(rivals, times, strict=True):
            settle()
            taken += [seconds(partial(rival, item)) for item in batch]
    return [median(taken) for taken in times]
