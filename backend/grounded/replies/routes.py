"""The reply to a customer."""

from typing import Annotated

from fastapi import APIRouter, Query

from grounded.core.values import Frozen
from grounded.knowledge import FileReport
from grounded.platform.http.access import Admin, Operator, Viewer
from grounded.platform.http.dependencies import Provided
from grounded.replies.replies import Replies
from grounded.replies.types import Template, WrittenAnswer

router = APIRouter(prefix="/api", tags=["replies"])


class PassageText(Frozen):
    text: str


@router.get("/template")
def get_template(replies: Provided[Replies], _: Viewer) -> Template:
    return replies.template()


@router.put("/template")
def set_template(template: Template, replies: Provided[Replies], caller: Admin) -> Template:
    """A field that is left out goes back to its default."""
    replies.set_template(template, caller)
    return template


@router.get("/passages/{chunk_id}/reply")
def get_passage_text(chunk_id: str, replies: Provided[Replies], _: Viewer) -> PassageText:
    """The passage as clean text with its public link, to add to a draft. 409 when its document is internal."""
    return PassageText(text=replies.passage(chunk_id).text)


@router.post("/saved-answers/preview")
def preview_answer(written: WrittenAnswer, replies: Provided[Replies], _: Operator) -> WrittenAnswer:
    """What would be saved: no greeting or signature, and personal details masked. Stores nothing."""
    return replies.preview(written)


@router.post("/saved-answers")
def save_answer(
    written: WrittenAnswer,
    replies: Provided[Replies],
    caller: Operator,
    as_shown: Annotated[bool, Query(description="The body is a preview that a person has read, or corrected.")] = False,
) -> FileReport:
    """Makes the answer a document, which can be searched at once. Unless it is `as_shown`, its preview is saved."""
    return replies.save_as_shown(written if as_shown else replies.preview(written), caller)
