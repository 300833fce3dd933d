"""Hand-offs."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import StringConstraints

from grounded.api.access import Operator
from grounded.api.dependencies import WorkbenchDep
from grounded.api.fields import Limit
from grounded.domain.handoffs import Handoff, HandoffStatus
from grounded.domain.values import Frozen, Page

router = APIRouter(prefix="/api/handoffs", tags=["hand-offs"])


class NewHandoff(Frozen):
    turn_id: str
    note: Annotated[str, StringConstraints(strip_whitespace=True, max_length=50_000)] | None = None
    """Replaces the note that came with the answer."""


class HandoffChange(Frozen):
    status: HandoffStatus


@router.post("")
def hand_off(new: NewHandoff, workbench: WorkbenchDep, caller: Operator) -> Handoff:
    """A turn has one hand-off: handing it off again replaces the note and reopens it."""
    return workbench.handoffs.hand_off(new.turn_id, new.note, caller)


@router.get("")
def list_handoffs(
    workbench: WorkbenchDep,
    _: Operator,
    status: HandoffStatus | None = None,
    limit: Limit = 50,
    cursor: str | None = None,
) -> Page[Handoff]:
    return workbench.handoffs.page(status, limit, cursor)


@router.patch("/{handoff_id}")
def change_handoff(handoff_id: str, change: HandoffChange, workbench: WorkbenchDep, caller: Operator) -> Handoff:
    return workbench.handoffs.set_status(handoff_id, change.status, caller)
