"""A question that waits for the next person."""

from datetime import datetime
from typing import Literal

from grounded.core.values import Frozen

HandoffStatus = Literal["open", "done"]


class Handoff(Frozen):
    id: str
    """That of its turn, or of the first if the requests were corrected."""
    conversation_id: str | None
    title: str
    note: str
    status: HandoffStatus
    handed_off_by: str
    created_at: datetime
    assignee: str | None = None
    announced: bool = False
    """Whether the team has been notified of it, where that is set up."""
    done_by: str | None = None
    done_at: datetime | None = None
