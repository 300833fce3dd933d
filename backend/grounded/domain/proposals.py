"""A tool call that waits for a person."""

from datetime import datetime
from typing import Literal

from pydantic import JsonValue

from grounded.domain.values import Frozen


class Proposal(Frozen):
    id: str
    tool_name: str
    arguments: dict[str, JsonValue]
    reason: str
    status: Literal["pending", "rejected", "expired", "running", "executed", "failed", "unknown"]
    created_at: datetime
    expires_at: datetime
