"""What operators say of answers: confirmations, and marks on wrong ones."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StringConstraints

from grounded.core.values import MAX_QUESTION_CHARACTERS, Frozen, Page
from grounded.desk.feedback.confirmations import Confirmations
from grounded.desk.feedback.marks import Marks
from grounded.desk.feedback.types import Confirmation, Mark
from grounded.platform.http.access import Operator
from grounded.platform.http.dependencies import Limit, Provided

router = APIRouter(prefix="/api", tags=["feedback"])

RequestText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUESTION_CHARACTERS)]


class NewConfirmation(Frozen):
    question: RequestText
    """One request, such as a part's `question`."""
    chunk_id: str
    turn_id: str | None = None
    """The turn that asked it. It tells what a follow-up refers to, and ties the confirmation to the conversation."""


class NewMark(Frozen):
    turn_id: str
    question: RequestText
    """The `question` of the part that was answered wrongly."""
    right_chunk_id: str | None = None
    """The passage that should have answered; null when the request should have been refused."""
    note: str = Field(default="", max_length=2000)


@router.post("/confirmations")
def confirm(new: NewConfirmation, confirmations: Provided[Confirmations], caller: Operator) -> Confirmation:
    """From now on the passage answers this question and close rewordings of it."""
    return confirmations.confirm(new.question, new.chunk_id, new.turn_id, caller)


@router.get("/confirmations")
def list_confirmations(
    confirmations: Provided[Confirmations],
    _: Operator,
    author: str | None = None,
    limit: Limit = 50,
    cursor: str | None = None,
) -> Page[Confirmation]:
    return confirmations.page(author, limit, cursor)


@router.delete("/confirmations/{confirmation_id}", status_code=204)
def withdraw_confirmation(confirmation_id: str, confirmations: Provided[Confirmations], caller: Operator) -> None:
    confirmations.withdraw(confirmation_id, caller)


@router.post("/marks")
def mark_wrong(new: NewMark, marks: Provided[Marks], caller: Operator) -> Mark:
    """A mark becomes a case for `grounded eval`. It withdraws any confirmation that gave the wrong answer."""
    return marks.mark(new.turn_id, new.question, new.right_chunk_id, new.note, caller)


@router.get("/marks")
def list_marks(marks: Provided[Marks], _: Operator, limit: Limit = 50, cursor: str | None = None) -> Page[Mark]:
    return marks.page(limit, cursor)


@router.delete("/marks/{mark_id}", status_code=204)
def withdraw_mark(mark_id: str, marks: Provided[Marks], caller: Operator) -> None:
    marks.withdraw(mark_id, caller)
