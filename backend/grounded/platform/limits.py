"""How often one caller may act."""

import math
import threading
import time
from collections.abc import Callable

from grounded.core.errors import BusyError

CALLERS_BEFORE_SWEEP = 10_000


class RateLimit:
    """Allows each key a burst of `count` acts, and after that `count` in each period, evenly spaced."""

    def __init__(self, count: int, seconds: float, message: str, timer: Callable[[], float] = time.monotonic) -> None:
        self._spacing = seconds / count
        self._seconds = seconds
        self._message = message
        self._timer = timer
        self._rested_at: dict[str, float] = {}
        self._lock = threading.Lock()

    def spend(self, key: str) -> None:
        now = self._timer()
        with self._lock:
            debt = max(self._rested_at.get(key, now) - now, 0) + self._spacing
            if round(debt - self._seconds, 6) > 0:
                wait = math.ceil(debt - self._seconds)
                raise BusyError(f"{self._message} Try again in {wait} s.", retry_after_seconds=wait)
            self._rested_at[key] = now + debt
            if len(self._rested_at) > CALLERS_BEFORE_SWEEP:
                self._rested_at = {other: rested for other, rested in self._rested_at.items() if rested > now}

    def refund(self, key: str) -> None:
        with self._lock:
            if key in self._rested_at:
                self._rested_at[key] -= self._spacing
