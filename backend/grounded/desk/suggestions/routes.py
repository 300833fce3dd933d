"""Importing solved tickets, and reviewing what they suggest."""

from fastapi import APIRouter

from grounded.core.values import Frozen
from grounded.desk.history.routes import UploadedExports
from grounded.desk.suggestions.suggestions import Suggestions
from grounded.desk.suggestions.types import ImportReport, ListedStatus, SuggestionPage
from grounded.knowledge import FileReport
from grounded.platform.http.access import Admin, Operator
from grounded.platform.http.dependencies import Limit, Provided
from grounded.replies import WrittenQuestion, WrittenReply

router = APIRouter(prefix="/api/suggestions", tags=["suggestions"])


class Acceptance(Frozen):
    """What is left out is saved as the suggestion has it."""

    question: WrittenQuestion | None = None
    answer: WrittenReply | None = None


@router.post("/import")
def import_history(exports: UploadedExports, suggestions: Provided[Suggestions], caller: Operator) -> ImportReport:
    """Takes solved tickets or macros as CSV, XLSX, JSON or mbox. Their suggestions appear as they are read."""
    return ImportReport(files=[suggestions.take(export, caller) for export in exports])


@router.get("")
def list_suggestions(
    suggestions: Provided[Suggestions],
    _: Operator,
    status: ListedStatus = "waiting",
    limit: Limit = 50,
    cursor: str | None = None,
) -> SuggestionPage:
    """Most frequent first."""
    return suggestions.page(status, limit, cursor)


@router.post("/{suggestion_id}/accept")
def accept_suggestion(
    suggestion_id: str, suggestions: Provided[Suggestions], caller: Operator, edits: Acceptance | None = None
) -> FileReport:
    """Saves the question and the answer exactly as they are, as a public document."""
    edits = edits or Acceptance()
    return suggestions.accept(suggestion_id, edits.question, edits.answer, caller)


@router.post("/{suggestion_id}/dismiss", status_code=204)
def dismiss_suggestion(suggestion_id: str, suggestions: Provided[Suggestions], caller: Operator) -> None:
    """The question is not suggested again. It can still be accepted from among the dismissed."""
    suggestions.dismiss(suggestion_id, caller)


@router.delete("", status_code=204)
def clear_suggestions(suggestions: Provided[Suggestions], caller: Admin) -> None:
    """Deletes every suggestion and every imported ticket. Saved answers stay."""
    suggestions.clear(caller)
