"""The audit trail."""

from collections.abc import Mapping
from typing import Protocol

from grounded.domain.callers import Caller


class Auditor(Protocol):
    def record(
        self, event_type: str, caller: Caller, details: Mapping[str, object], *, conversation_id: str | None = None
    ) -> str:
        """Redacts the details, appends the event and returns its id. Details may hold domain types."""
