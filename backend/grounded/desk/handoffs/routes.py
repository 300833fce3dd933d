"""Hand-offs."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import StringConstraints

from grounded.core.values import Frozen, Page
from grounded.desk.handoffs.handoffs import Handoffs
from grounded.desk.handoffs.types import Handoff, HandoffStatus
from grounded.platform.http.access import Operator
from grounded.platform.http.dependencies import Limit, Provided

router = APIRouter(prefix="/api/handoffs", tags=["hand-offs"])


class NewHandoff(Frozen):
    turn_id: str
    note: Annotated[str, StringConstraints(strip_whitespace=True, max_length=50_000)] | None = None
    """Replaces the note that came with the answer, or that was saved before."""
    assignee: str | None = None
    """If it is left out, a hand-off that is reopened keeps its assignee."""


class HandoffChange(Frozen):
    """A field that is left out stays as it is."""

    status: HandoffStatus | None = None
    assignee: str | None = None


@router.post("")
def hand_off(new: NewHandoff, handoffs: Provided[Handoffs], caller: Operator) -> Handoff:
    """A message has one hand-off: handing it off again reopens it."""
    handoff = handoffs.hand_off(new.turn_id, new.note, caller, new.assignee)
    return handoffs.assign(handoff.id, new.assignee, caller) if "assignee" in new.model_fields_set else handoff


@router.get("")
def list_handoffs(
    handoffs: Provided[Handoffs],
    _: Operator,
    status: HandoffStatus | None = None,
    limit: Limit = 50,
    cursor: str | None = None,
) -> Page[Handoff]:
    return handoffs.page(status, limit, cursor)


@router.get("/{handoff_id}")
def get_handoff(handoff_id: str, handoffs: Provided[Handoffs], _: Operator) -> Handoff:
    return handoffs.get(handoff_id)


@router.patch("/{handoff_id}")
def change_handoff(handoff_id: str, change: HandoffChange, handoffs: Provided[Handoffs], caller: Operator) -> Handoff:
    if "assignee" in change.model_fields_set:
        handoffs.assign(handoff_id, change.assignee, caller)
    return handoffs.set_status(handoff_id, change.status, caller) if change.status else handoffs.get(handoff_id)
