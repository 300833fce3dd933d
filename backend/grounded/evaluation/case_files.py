"""Reads cases from JSON Lines, or from CSV as spreadsheets save it."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from grounded.core.errors import InvalidInputError
from grounded.core.faults import describe_faults
from grounded.core.spreadsheet import unguarded
from grounded.evaluation.cases import Case
from grounded.knowledge import decoded

MAX_FILE_BYTES = 20_000_000
DELIMITERS = ",;\t|"
NO_DELIMITER = "\x1f"
WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")
SHEET_COLUMNS = ("id", "bucket", "question", "expect", "gold_docs", "must_quote")
OTHER_NAMES = {"questions": "question", "expected": "expect", "gold_doc": "gold_docs"}

NumberedRow = tuple[int, dict[str, object]]


def read_cases(path: Path) -> list[Case]:
    try:
        text = _read_text(path)
        rows = _json_rows(text) if _is_json(path, text) else _sheet_rows(text)
        cases = [_case(number, line, row) for number, (line, row) in enumerate(rows, start=1)]
        if not cases:
            raise InvalidInputError("It holds no questions.")
        repeated, times = Counter(case.id for case in cases).most_common(1)[0]
        if times > 1:
            raise InvalidInputError(f"{times} rows have the id {repeated!r}. Give each its own, or leave ids out.")
    except InvalidInputError as error:
        raise InvalidInputError(f"{path}: {error}") from error
    return cases


def holds_cases(path: Path) -> bool:
    """Whether its questions are named as a case's are. Any other file is taken for a help desk's export."""
    try:
        text = _read_text(path)
        if not _is_json(path, text):
            return bool(_find_header(text.split("\n")))
        return "question" in next(_json_rows(text), (0, {}))[1]
    except InvalidInputError:
        return False


def _is_json(path: Path, text: str) -> bool:
    return path.suffix.lower() in (".jsonl", ".ndjson", ".json") or text.lstrip().startswith("{")


def _read_text(path: Path) -> str:
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        raise InvalidInputError("Save the sheet as CSV first.")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInputError(f"{error.strerror}.") from error
    if len(content) > MAX_FILE_BYTES:
        raise InvalidInputError(f"A file of questions holds up to {MAX_FILE_BYTES // 1_000_000} MB.")
    return re.sub(r"\r\n?", "\n", decoded(content))


def _json_rows(text: str) -> Iterator[NumberedRow]:
    for line, written in enumerate(text.split("\n"), start=1):
        if not written.strip():
            continue
        try:
            row = json.loads(written)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise InvalidInputError(f'Line {line} should be one JSON object, such as {{"question": "..."}}.')
        yield line, {_column(name): value for name, value in row.items()}


def _sheet_rows(text: str) -> Iterator[NumberedRow]:
    lines = text.split("\n")
    header_line, delimiter, header = _find_header(lines)
    reader = csv.reader(
        io.StringIO("\n".join(lines[header_line:])), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    line = header_line + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise InvalidInputError(f"Line {line} has more cells than the header. Put its question in quotes.")
            if any(cell.strip() for cell in cells) and list(map(_column, cells)) != header:
                named = zip(header, cells, strict=False)
                yield line, {name: unguarded(cell) for name, cell in named if name in SHEET_COLUMNS}
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise InvalidInputError(f"Line {line} is not valid CSV ({error}). Check its quotation marks.") from error


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    """Titles and notes may stand above the header, which also shows what separates the cells."""
    for number, line in enumerate(lines[:50], start=1):
        for delimiter in DELIMITERS:
            header = [_column(cell) for cell in line.split(delimiter)]
            if "question" not in header:
                continue
            if repeated := [name for name in SHEET_COLUMNS if header.count(name) > 1]:
                raise InvalidInputError(f"Two columns are called {repeated[0]}.")
            # In a plain list of questions, a comma is part of the question.
            return number, delimiter if len(header) > 1 else NO_DELIMITER, header
    raise InvalidInputError('It needs a header row with a column called "question".')


def _column(name: str) -> str:
    column = "_".join(re.findall(r"[^\W_]+", name.casefold()))
    return OTHER_NAMES.get(column, column)


def _case(number: int, line: int, row: dict[str, object]) -> Case:
    given = {name: value for name, value in row.items() if value is not None and str(value).strip()}
    try:
        return Case.model_validate({"id": f"row-{number}", **given})
    except ValidationError as error:
        raise InvalidInputError(f"Line {line} is wrong. {describe_faults(error)}") from error
