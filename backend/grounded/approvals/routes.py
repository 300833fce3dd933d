"""Tools, their proposals, and the decisions on them."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict, Field, JsonValue, StrictBool

from grounded.approvals.approvals import Approvals
from grounded.approvals.types import Arguments, Proposal, ProposalStatus, ToolInfo
from grounded.core.values import Frozen, Page
from grounded.platform.http.access import Operator
from grounded.platform.http.dependencies import Provided

router = APIRouter(prefix="/api/tools", tags=["tools"])


class ProposeRequest(BaseModel):
    tool_name: str = Field(max_length=100)
    arguments: Arguments
    reason: str = Field(max_length=2000)
    conversation_id: str | None = Field(default=None, max_length=100, description="Erasing it erases the proposal.")


class ExecuteRequest(BaseModel):
    """It carries no arguments: what runs is what was stored."""

    model_config = ConfigDict(extra="forbid")

    proposal_id: str = Field(max_length=100)
    approved: StrictBool


class Execution(Frozen):
    proposal: Proposal
    approved: bool
    result: dict[str, JsonValue] | None
    """Null when the proposal was rejected."""


@router.get("")
def list_tools(approvals: Provided[Approvals], _: Operator) -> Page[ToolInfo]:
    return Page[ToolInfo](items=approvals.tools())


@router.post("/propose")
def propose_tool(body: ProposeRequest, approvals: Provided[Approvals], caller: Operator) -> Proposal:
    """Stores a proposal. Nothing runs until it is approved."""
    return approvals.propose(body.tool_name, body.arguments, body.reason, caller, body.conversation_id)


@router.post("/execute")
def decide_proposal(body: ExecuteRequest, approvals: Provided[Approvals], caller: Operator) -> Execution:
    """Approves and runs a proposal, or rejects it. One that is decided or has expired gets 409."""
    proposal = approvals.decide(body.proposal_id, caller, approved=body.approved)
    return Execution(proposal=proposal, approved=body.approved, result=proposal.result)


@router.get("/proposals")
def list_proposals(
    approvals: Provided[Approvals],
    _: Operator,
    status: ProposalStatus | None = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    cursor: str | None = None,
) -> Page[Proposal]:
    """Newest first."""
    return approvals.page(status=status, limit=limit, cursor=cursor)


@router.get("/proposals/{proposal_id}")
def get_proposal(proposal_id: str, approvals: Provided[Approvals], _: Operator) -> Proposal:
    return approvals.get(proposal_id)


@router.post("/proposals/{proposal_id}/renew")
def renew_proposal(proposal_id: str, approvals: Provided[Approvals], caller: Operator) -> Proposal:
    """Makes an expired proposal pending again. Any other is returned as it is."""
    return approvals.renew(proposal_id, caller)
