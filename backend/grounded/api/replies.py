"""The reply to a customer."""

from fastapi import APIRouter
from pydantic import Field

from grounded.api.access import Admin, Operator, Viewer
from grounded.api.dependencies import WorkbenchDep
from grounded.domain.documents import FileReport
from grounded.domain.replies import MAX_REPLY_CHARACTERS, Template, WrittenAnswer
from grounded.domain.values import Frozen

router = APIRouter(prefix="/api", tags=["replies"])


class PassageText(Frozen):
    text: str


class CopiedReply(Frozen):
    text: str = Field(max_length=MAX_REPLY_CHARACTERS)
    edited: bool
    """Whether the operator changed the draft."""


@router.get("/template")
def get_template(workbench: WorkbenchDep, _: Viewer) -> Template:
    return workbench.replies.template()


@router.put("/template")
def set_template(template: Template, workbench: WorkbenchDep, caller: Admin) -> Template:
    """A field that is left out goes back to its default."""
    workbench.replies.set_template(template, caller)
    return template


@router.get("/passages/{chunk_id}/reply")
def get_passage_text(chunk_id: str, workbench: WorkbenchDep, _: Viewer) -> PassageText:
    """The passage as clean text with its public link, to add to a draft. 409 when its document is internal."""
    return PassageText(text=workbench.replies.passage(chunk_id))


@router.put("/turns/{turn_id}/reply", status_code=204)
def keep_reply(turn_id: str, reply: CopiedReply, workbench: WorkbenchDep, caller: Viewer) -> None:
    """Records that the reply was copied. A turn counts once, by its last copy."""
    workbench.conversations.keep_reply(turn_id, reply.text, caller, edited=reply.edited)


@router.post("/saved-answers/preview")
def preview_answer(written: WrittenAnswer, workbench: WorkbenchDep, _: Operator) -> WrittenAnswer:
    """What would be saved: no greeting or signature, and personal details masked. Stores nothing."""
    return workbench.replies.preview(written)


@router.post("/saved-answers")
def save_answer(written: WrittenAnswer, workbench: WorkbenchDep, caller: Operator) -> FileReport:
    """Makes the previewed answer a document, which can be searched at once."""
    return workbench.replies.save(written, caller)
