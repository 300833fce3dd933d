"""The team's lists as spreadsheets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, TypeVar

from grounded.core.spreadsheet import to_csv
from grounded.core.values import Frozen, Page
from grounded.desk.feedback.confirmations import Confirmations
from grounded.desk.feedback.marks import Marks
from grounded.desk.gaps.gaps import Gaps
from grounded.desk.gaps.types import Day
from grounded.desk.handoffs.handoffs import Handoffs

Item = TypeVar("Item")
ExportName = Literal["cases", "gaps", "handoffs", "activity"]

PAGE_SIZE = 1000
MOST_GAPS = 10_000
CASE_COLUMNS = ("id", "bucket", "question", "expect", "gold_docs", "why")
GAP_COLUMNS = (
    "request",
    "count",
    "kind",
    "status",
    "articles",
    "closed_by",
    "last_asked_at",
    "other_wordings",
    "answered",
)
HANDOFF_COLUMNS = ("title", "status", "note", "handed_off_by", "created_at", "done_by", "done_at", "conversation_id")


class Exports:
    def __init__(self, gaps: Gaps, handoffs: Handoffs, marks: Marks, confirmations: Confirmations) -> None:
        self._gaps = gaps
        self._handoffs = handoffs
        self._marks = marks
        self._confirmations = confirmations

    def csv(self, name: ExportName, days: int) -> str:
        """`days` is the period of the gaps and the activity; the other two are whole."""
        match name:
            case "cases":
                return to_csv(CASE_COLUMNS, self._cases())
            case "gaps":
                return to_csv(GAP_COLUMNS, self._gap_rows(days))
            case "handoffs":
                return _sheet(HANDOFF_COLUMNS, _all(lambda cursor: self._handoffs.page(None, PAGE_SIZE, cursor)))
            case "activity":
                return _sheet(list(Day.model_fields), self._gaps.activity(days).days)

    def _cases(self) -> Iterator[Sequence[object]]:
        """In the form that `grounded eval` reads. Where a question has a mark and a confirmation, the later holds."""
        listed = _all(lambda cursor: self._confirmations.page(None, PAGE_SIZE, cursor))
        in_force = [confirmed for confirmed in listed if not confirmed.lapsed]
        settled = {confirmed.question.casefold() for confirmed in in_force}
        for mark in _all(lambda cursor: self._marks.page(PAGE_SIZE, cursor)):
            # A mark withdraws what it contradicts, so a confirmation that is still in force came later, or agrees.
            if mark.question.casefold() not in settled:
                expect = "answer" if mark.right_filename else "refuse"
                yield mark.id, "marked_wrong", mark.question, expect, mark.right_filename, mark.note
        for confirmed in in_force:
            why = f"Confirmed by {confirmed.confirmed_by}."
            yield confirmed.id, "confirmed", confirmed.question, "answer", confirmed.filename, why

    def _gap_rows(self, days: int) -> Iterator[Sequence[object]]:
        for gap in self._gaps.report(days, MOST_GAPS).items:
            articles = "\n".join(source.filename for source in (gap.lead, *gap.conflict) if source)
            closed_by = gap.closed_by and gap.closed_by.filename
            wordings = "\n".join(gap.other_wordings)
            yield (
                gap.request,
                gap.count,
                gap.kind,
                gap.status,
                articles,
                closed_by,
                gap.last_asked_at,
                wordings,
                gap.answered,
            )


def _all(page_after: Callable[[str | None], Page[Item]]) -> Iterator[Item]:
    page = page_after(None)
    yield from page.items
    while page.next_cursor:
        page = page_after(page.next_cursor)
        yield from page.items


def _sheet(columns: Sequence[str], values: Iterable[Frozen]) -> str:
    return to_csv(columns, ([getattr(value, column) for column in columns] for value in values))
