"""The sheet of verdicts that a team marks."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from grounded.core.spreadsheet import to_csv
from grounded.desk import TrialTicket
from grounded.evaluation.case_files import SHEET_COLUMNS
from grounded.evaluation.cases import Case
from grounded.evaluation.results import first_source
from grounded.verdict import Decision

SHOWN_COLUMNS = ("verdict", "because", "confidence", "found_in", "found_text")
TRIAL_COLUMNS = ("id", "question", "expect", "handling", "because", "draft", "sent_reply")


def write_sheet(decided: Sequence[tuple[Case, Decision]], folder: Path) -> Path:
    """Marks already made are carried over."""
    return _written(to_csv((*SHEET_COLUMNS, *SHOWN_COLUMNS), (_row(*each) for each in decided)), folder)


def write_trial_sheet(tickets: Sequence[TrialTicket], folder: Path) -> Path:
    rows = (
        (each.position, each.text, None, each.draft.handling, each.draft.because, each.draft.text, each.sent_reply)
        for each in tickets
    )
    return _written(to_csv(TRIAL_COLUMNS, rows), folder)


def _written(sheet: str, folder: Path) -> Path:
    """Never replaces a sheet, since somebody may have begun to mark it."""
    paths = (folder / ("to-mark.csv" if number == 1 else f"to-mark-{number}.csv") for number in count(1))
    path = next(path for path in paths if not path.exists())
    with path.open("x", encoding="utf-8", newline="") as file:
        file.write(sheet)
    return path


def _row(case: Case, decision: Decision) -> tuple[object, ...]:
    found = [citation.quote for citation in decision.citations] or [lead.text for lead in decision.closest[:1]]
    return (
        *(case.id, case.bucket, case.question, case.expect, "\n".join(case.gold_docs), "\n".join(case.must_quote)),
        *(decision.verdict, decision.because, f"{decision.confidence.score:.0%}"),
        *(first_source(decision), "\n".join(found)),
    )
