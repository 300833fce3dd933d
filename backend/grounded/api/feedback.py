"""What operators say of answers: confirmations, and marks on wrong ones."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StringConstraints

from grounded.api.access import Operator
from grounded.api.dependencies import WorkbenchDep
from grounded.api.fields import Limit
from grounded.domain.confirmations import Confirmation
from grounded.domain.marks import Mark
from grounded.domain.values import Frozen, Page
from grounded.domain.verdicts import MAX_QUESTION_CHARACTERS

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
def confirm(new: NewConfirmation, workbench: WorkbenchDep, caller: Operator) -> Confirmation:
    """From now on the passage answers this question and close rewordings of it."""
    return workbench.confirmations.confirm(new.question, new.chunk_id, new.turn_id, caller)


@router.get("/confirmations")
def list_confirmations(
    workbench: WorkbenchDep, _: Operator, author: str | None = None, limit: Limit = 50, cursor: str | None = None
) -> Page[Confirmation]:
    return workbench.confirmations.page(author, limit, cursor)


@router.delete("/confirmations/{confirmation_id}", status_code=204)
def withdraw_confirmation(confirmation_id: str, workbench: WorkbenchDep, caller: Operator) -> None:
    workbench.confirmations.withdraw(confirmation_id, caller)


@router.post("/marks")
def mark_wrong(new: NewMark, workbench: WorkbenchDep, caller: Operator) -> Mark:
    """A mark becomes a case for `grounded eval`. It changes no verdict."""
    return workbench.marks.mark(new.turn_id, new.question, new.right_chunk_id, new.note, caller)


@router.get("/marks")
def list_marks(workbench: WorkbenchDep, _: Operator, limit: Limit = 50, cursor: str | None = None) -> Page[Mark]:
    return workbench.marks.page(limit, cursor)


@router.delete("/marks/{mark_id}", status_code=204)
def withdraw_mark(mark_id: str, workbench: WorkbenchDep, caller: Operator) -> None:
    workbench.marks.withdraw(mark_id, caller)
