"""Tools, their proposals, and the decisions on them."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict, Field, JsonValue, StrictBool

from grounded.api.access import Operator
from grounded.api.dependencies import WorkbenchDep
from grounded.domain.proposals import Proposal, ProposalStatus
from grounded.domain.tools import Arguments, ToolInfo
from grounded.domain.values import Frozen, Page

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
def list_tools(workbench: WorkbenchDep, _: Operator) -> Page[ToolInfo]:
    return Page[ToolInfo](items=workbench.approvals.tools())


@router.post("/propose")
def propose_tool(body: ProposeRequest, workbench: WorkbenchDep, caller: Operator) -> Proposal:
    """Stores a proposal. Nothing runs until it is approved."""
    return workbench.approvals.propose(body.tool_name, body.arguments, body.reason, caller, body.conversation_id)


@router.post("/execute")
def decide_proposal(body: ExecuteRequest, workbench: WorkbenchDep, caller: Operator) -> Execution:
    """Approves and runs a proposal, or rejects it. One that is decided or has expired gets 409."""
    proposal = workbench.approvals.decide(body.proposal_id, caller, approved=body.approved)
    return Execution(proposal=proposal, approved=body.approved, result=proposal.result)


@router.get("/proposals")
def list_proposals(
    workbench: WorkbenchDep,
    _: Operator,
    status: ProposalStatus | None = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    cursor: str | None = None,
) -> Page[Proposal]:
    """Newest first."""
    return workbench.approvals.page(status=status, limit=limit, cursor=cursor)


@router.get("/proposals/{proposal_id}")
def get_proposal(proposal_id: str, workbench: WorkbenchDep, _: Operator) -> Proposal:
    return workbench.approvals.get(proposal_id)
