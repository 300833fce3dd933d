"""The queue in which questions wait for the models, ahead of ingestion and the drafting of tickets."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from grounded.core.errors import BusyError
from grounded.platform.meter import Meter

# The models use every core for one question, so more at once would only slow each of them.
DECIDED_AT_ONCE = 4
RETRY_SECONDS = 2
LONGEST_PAUSE_SECONDS = 1.0
LONGEST_DRAFTING_PAUSE_SECONDS = 10.0

Result = TypeVar("Result")


class ModelTurns:
    """What the queues of all workspaces share. Each limiter serves in the order of arrival."""

    def __init__(self) -> None:
        # Threads of its own: waiting questions must not use up those that serve health checks and sign-ins.
        self.threads = CapacityLimiter(DECIDED_AT_ONCE)
        self.background = CapacityLimiter(1)
        self.depth = 0
        self.changed = threading.Condition()


class QuestionQueue:
    """A workspace's backlog waits here. Only its first few stand in line for the models, so another's is soon next."""

    def __init__(self, capacity: int, meter: Meter, turns: ModelTurns) -> None:
        self._capacity = capacity
        self._meter = meter
        self._turns = turns
        self._front = CapacityLimiter(DECIDED_AT_ONCE)
        self._depth = 0
        self._changed = turns.changed
        meter.queue_depth.set_function(lambda: self._depth)

    async def run(self, work: Callable[[], Result]) -> Result:
        """Does the work in a thread when its turn comes. Past the capacity it is refused at once."""
        queued_at = time.monotonic()

        def start() -> Result:
            self._meter.note_time("queue", time.monotonic() - queued_at)
            return work()

        with self._changed:
            if self._depth >= self._capacity:
                raise BusyError(f"{self._depth} questions are waiting already. Try again shortly.", RETRY_SECONDS)
            self._depth += 1
            self._turns.depth += 1
        try:
            async with self._front:
                return await to_thread.run_sync(start, limiter=self._turns.threads)
        finally:
            with self._changed:
                self._depth -= 1
                self._turns.depth -= 1
                self._changed.notify_all()

    async def run_when_idle(self, work: Callable[[], Result]) -> Result:
        """For work that nobody is waiting for. It takes no place in the queue."""
        await to_thread.run_sync(self._wait_until_idle, abandon_on_cancel=True, limiter=CapacityLimiter(1))
        return await to_thread.run_sync(work, limiter=self._turns.background)

    def give_way(self) -> None:
        """Ingestion calls this between batches. The pause is bounded, so that a busy day cannot stop it altogether."""
        with self._changed:
            self._changed.wait_for(lambda: self._turns.depth == 0, LONGEST_PAUSE_SECONDS)

    def _wait_until_idle(self) -> None:
        """Long for this workspace's questions, and briefly for another's."""
        with self._changed:
            self._changed.wait_for(lambda: self._depth == 0, LONGEST_DRAFTING_PAUSE_SECONDS)
        self.give_way()
