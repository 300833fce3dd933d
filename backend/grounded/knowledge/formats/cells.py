"""A sheet's cells as they stand, for a reader that wants its records and not its text. Runs in the worker."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from grounded.knowledge.formats.encodings import decoded
from grounded.knowledge.formats.office import office_package

SEPARATORS = "\t;,|"
ROWS_TO_JUDGE_BY = 200
CHARACTERS_TO_JUDGE_BY = 200_000


class SheetRow(NamedTuple):
    line: int
    """Its number in a workbook, or the line of a text file on which it starts."""
    cells: list[str] | None
    """None when its quotation marks do not pair up."""


def sheets_in(data: bytes, most_rows: int) -> list[list[SheetRow]]:
    """The first rows of each visible sheet, without the empty ones."""
    sheets = _workbook(data) if data.startswith((b"PK\x03\x04", b"\xd0\xcf")) else [_separated(decoded(data))]
    return [
        list(islice((row for row in rows if row.cells is None or any(map(str.strip, row.cells))), most_rows))
        for rows in sheets
    ]


def separator_of(text: str) -> str:
    """Cells of prose hold commas and bars too, but not equally many in each row.

    CleverCSV judges by the types of the cells as well, and so misses the separator in some sheets of prose.
    """
    lines = _lines(text[:CHARACTERS_TO_JUDGE_BY])
    return max(SEPARATORS, key=lambda separator: _regularity(lines, separator))


def _workbook(data: bytes) -> Iterator[Iterator[SheetRow]]:
    import openpyxl

    office_package(data, ".xlsx")
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                # Many programs state a sheet's size wrongly, and openpyxl would stop there.
                sheet.reset_dimensions()
                yield (
                    SheetRow(number, ["" if value is None else str(value).replace("_x000D_", "") for value in values])
                    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1)
                )


def _separated(text: str) -> Iterator[SheetRow]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    return _rows(_lines(text), separator_of(text))


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline=None).readlines()


def _regularity(lines: list[str], separator: str) -> tuple[float, int]:
    """The share of rows that split into the commonest number of cells, and then that number."""
    rows = (row for row in _rows(lines, separator) if row.cells != [])
    widths = [len(row.cells or ()) for row in islice(rows, ROWS_TO_JUDGE_BY)]
    return max(((count / len(widths), width) for width, count in Counter(widths).items() if width > 1), default=(0, 0))


def _rows(lines: list[str], separator: str) -> Iterator[SheetRow]:
    """A quotation mark that is never closed would swallow the rows below, so reading goes on at the next line."""
    start = 0
    while start < len(lines):
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield SheetRow(start + 1, next(reader))
            start += reader.line_num
        except csv.Error:
            is_paired = lines[start].count('"') % 2 == 0
            yield SheetRow(start + 1, next(csv.reader([lines[start]], delimiter=separator)) if is_paired else None)
            start += 1
