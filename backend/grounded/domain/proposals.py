"""A tool call that waits for a person, and the port that stores it."""

from datetime import datetime
from typing import Literal, Protocol

from pydantic import JsonValue

from grounded.domain.tools import Arguments, OutgoingRequest, ToolOutcome
from grounded.domain.values import Frozen, Page

ProposalStatus = Literal["pending", "rejected", "expired", "running", "executed", "rehearsed", "failed", "unknown"]


class Proposal(Frozen):
    id: str
    tool_name: str
    arguments: Arguments
    """With secrets masked. The tool runs on exactly these."""
    reason: str
    status: ProposalStatus
    """`unknown` when the call was cut off by a crash or a timeout: it may have taken effect, and is never retried."""
    created_at: datetime
    expires_at: datetime
    request: OutgoingRequest | None = None
    """What approving will send, for a tool that calls a service."""
    conversation_id: str | None = None
    decided_by: str | None = None
    result: dict[str, JsonValue] | None = None


class ProposalStore(Protocol):
    """Only a pending proposal can be decided. Reading or deciding one takes the time, which its status depends on."""

    def require_conversation(self, conversation_id: str) -> None:
        """Raises `NotFoundError` for one that was erased or never was, as `add` does."""

    def add(self, proposal: Proposal) -> None: ...

    def get(self, proposal_id: str, now: datetime) -> Proposal | None: ...

    def page(self, now: datetime, *, status: ProposalStatus | None, limit: int, cursor: str | None) -> Page[Proposal]:
        """Newest first."""

    def reject(self, proposal_id: str, by: str, now: datetime) -> bool:
        """Whether this call made the decision."""

    def start(self, proposal_id: str, by: str, now: datetime, deadline: datetime) -> bool:
        """Whether this call made the decision. A run that has not finished by the deadline is `unknown`."""

    def finish(self, proposal_id: str, outcome: ToolOutcome) -> None: ...
