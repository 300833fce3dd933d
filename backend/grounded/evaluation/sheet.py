"""The sheet of verdicts that a team marks."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from grounded.core.spreadsheet import to_csv
from grounded.evaluation.case_files import SHEET_COLUMNS
from grounded.evaluation.cases import Case
from grounded.evaluation.results import first_source
from grounded.verdict import Decision

SHOWN_COLUMNS = ("verdict", "because", "confidence", "found_in", "found_text")


def write_sheet(decided: Sequence[tuple[Case, Decision]], folder: Path) -> Path:
    """Never replaces a sheet, since somebody may have begun to mark it. Marks already made are carried over."""
    paths = (folder / ("to-mark.csv" if number == 1 else f"to-mark-{number}.csv") for number in count(1))
    path = next(path for path in paths if not path.exists())
    rows = (_row(case, decision) for case, decision in decided)
    with path.open("x", encoding="utf-8", newline="") as sheet:
        sheet.write(to_csv((*SHEET_COLUMNS, *SHOWN_COLUMNS), rows))
    return path


def _row(case: Case, decision: Decision) -> tuple[object, ...]:
    found = [citation.quote for citation in decision.citations] or [lead.text for lead in decision.closest[:1]]
    return (
        *(case.id, case.bucket, case.question, case.expect, "\n".join(case.gold_docs), "\n".join(case.must_quote)),
        *(decision.verdict, decision.because, f"{decision.confidence.score:.0%}"),
        *(first_source(decision), "\n".join(found)),
    )
