"""Erasing a conversation, and everything older than the retention period."""

from datetime import timedelta

from grounded.audit.erasure_store import ErasureStore
from grounded.audit.types import CONVERSATION_ERASED, RETENTION_APPLIED, Act
from grounded.core.callers import SYSTEM, Caller
from grounded.core.errors import NotFoundError
from grounded.core.values import Clock


class Erasure:
    def __init__(self, store: ErasureStore, clock: Clock, retention_days: float | None = None) -> None:
        self._store = store
        self._clock = clock
        self._retention_days = retention_days

    def erase_conversation(self, conversation_id: str, caller: Caller) -> None:
        act = Act(type=CONVERSATION_ERASED, timestamp=self._clock(), actor=caller.name, conversation_id=conversation_id)
        erased = self._store.erase(act)
        self._store.scrub()
        if not erased:
            raise NotFoundError("There is no such conversation. It may have been erased already.")

    def scrub(self) -> None:
        """For a feature that has deleted rows by itself, and audited that as one of `ERASURES`."""
        self._store.scrub()

    def apply_retention(self) -> None:
        """Also finishes any erasure that was cut short, so it is run even when there is no retention period."""
        if self._retention_days is not None:
            for cutoff in self._store.steps_to(self._clock() - timedelta(days=self._retention_days)):
                act = Act(type=RETENTION_APPLIED, timestamp=self._clock(), actor=SYSTEM.name, erased_before=cutoff)
                self._store.erase(act)
        self._store.scrub()
