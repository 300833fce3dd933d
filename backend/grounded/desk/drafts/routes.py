"""The draft of a reply."""

from fastapi import APIRouter

from grounded.core.values import Frozen
from grounded.desk.drafts.drafts import Drafts
from grounded.desk.drafts.types import Draft, DraftChange, DraftEdit, Version
from grounded.platform.http.access import Viewer
from grounded.platform.http.dependencies import Provided

router = APIRouter(prefix="/api/drafts", tags=["replies"])


class ChangeBody(Frozen):
    change: DraftChange
    version: Version


@router.get("/{draft_id}")
def get_draft(draft_id: str, drafts: Provided[Drafts], caller: Viewer) -> Draft:
    """Text from a document that has since been deleted or made internal is left out, and `left_out` names it."""
    return drafts.open(draft_id, caller)


@router.put("/{draft_id}")
def edit_draft(draft_id: str, edit: DraftEdit, drafts: Provided[Drafts], caller: Viewer) -> Draft:
    """409 if `version` is stale."""
    return drafts.edit(draft_id, edit.text, edit.version, caller)


@router.post("/{draft_id}/changes")
def change_draft(draft_id: str, body: ChangeBody, drafts: Provided[Drafts], caller: Viewer) -> Draft:
    """Puts in a passage, a likely answer or the model's wording. 409 if `version` is stale."""
    return drafts.change(draft_id, body.change, body.version, caller)
