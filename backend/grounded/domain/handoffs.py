"""A question that waits for the next person."""

from datetime import datetime
from typing import Literal, Protocol

from grounded.domain.values import Frozen, Page

HandoffStatus = Literal["open", "done"]


class Handoff(Frozen):
    id: str
    """That of its turn."""
    conversation_id: str | None
    title: str
    note: str
    status: HandoffStatus
    handed_off_by: str
    created_at: datetime
    done_by: str | None = None
    done_at: datetime | None = None


class HandoffStore(Protocol):
    def put(self, handoff: Handoff) -> None:
        """Replaces the one with the same id, which keeps its place in the list."""

    def get(self, handoff_id: str) -> Handoff | None: ...

    def page(self, status: HandoffStatus | None, limit: int, cursor: str | None) -> Page[Handoff]: ...
