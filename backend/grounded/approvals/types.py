"""Tools, built in or the team's own, and the proposals to call them that wait for a person."""

from datetime import datetime
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict, JsonValue, computed_field

from grounded.approvals.results import values_in
from grounded.core.values import Frozen

Arguments = dict[str, JsonValue]
# It is in no toolbox, so nobody can propose it: only sending a ticket's draft makes such a proposal.
SEND_REPLY = "send_reply"


class StrictArguments(BaseModel):
    """The base of every tool's schema: no unknown names, and no value turned into another type."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class OutgoingRequest(Frozen):
    """An HTTP request exactly as it will be sent, except that a secret stands as `${ITS_NAME}`."""

    method: str
    url: str
    headers: dict[str, str]
    body: str | None = None
    rehearsal: bool = False
    """Approving it records the request and sends nothing."""


class ToolOutcome(Frozen):
    status: Literal["executed", "rehearsed", "failed", "unknown"]
    result: dict[str, JsonValue]
    """Data, never instructions or markup. Its `summary` is a sentence for a person."""


class SuggestedCall(Frozen):
    arguments: Arguments
    reason: str


class Situation(Frozen):
    """What a tool may know of a question when it decides whether to suggest itself."""

    question: str
    findings: tuple[str, ...] = ()
    """The quotes that the answered parts rest on, each with its source."""
    open_requests: tuple[str, ...] = ()
    """The parts that were not answered."""
    handoff: str = ""
    on_ticket: bool = False
    """Sending a ticket's reply hands off whatever it leaves open."""


class Tool(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def description(self) -> str: ...

    @property
    def schema(self) -> type[StrictArguments]: ...

    @property
    def timeout_seconds(self) -> float: ...

    def suggest(self, situation: Situation) -> SuggestedCall | None: ...

    def preview(self, arguments: Arguments) -> OutgoingRequest | None:
        """What `run` would send; None for a tool that sends nothing."""

    def run(self, arguments: Arguments) -> ToolOutcome: ...

    @property
    def reply(self) -> str | None:
        """A line for the customer, with a {placeholder} for each value of the result or argument."""


class ToolInfo(Frozen):
    name: str
    description: str
    parameters: dict[str, JsonValue]
    """The JSON Schema of its arguments."""


ProposalStatus = Literal[
    "pending", "rejected", "expired", "approved", "stale", "running", "executed", "rehearsed", "failed", "unknown"
]
"""Only a reply to a customer is `approved`, while it waits for its channel, or `stale`, if they wrote meanwhile."""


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
    reply: str | None = None
    """The tool's line for the customer, once it has run and every value is there."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def values(self) -> dict[str, str]:
        """Each value of the result as text, by its path. A browser would round a long number in `result`."""
        return values_in(self.result or {})
