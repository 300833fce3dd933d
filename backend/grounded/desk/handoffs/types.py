"""A question that waits for the next person."""

from datetime import datetime
from typing import Literal

from grounded.core.values import Frozen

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
