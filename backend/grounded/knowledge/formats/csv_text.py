"""Splits CSV and TSV into cells, whatever the separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from _csv import Reader

SEPARATORS = "\t;,|"
ROWS_TO_JUDGE_BY = 200
CHARACTERS_TO_JUDGE_BY = 200_000

_FENCE = re.compile(r"\A\s*```\w*(?=[\r\n])|[\r\n]```\s*\Z")
_STATED = re.compile(r'\A([\r\n]*)"?sep=(.)"?[ \t]*(?=[\r\n])', re.IGNORECASE)


class SheetRow(NamedTuple):
    line: int
    """Its number in a workbook, or the line of a text file on which it starts."""
    cells: list[str] | None
    """None when its quotation marks do not pair up."""


class CsvText(NamedTuple):
    lines: list[str]
    separator: str

    @classmethod
    def of(cls, text: str) -> "CsvText":
        """A code fence or Excel's `sep=` line is left as an empty line, so that the others keep their numbers."""
        # The limit belongs to the whole process, so it is only ever raised.
        csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
        # A database's export can leave a NUL in a cell.
        text = _FENCE.sub("", text.replace("\0", ""))
        if stated := _STATED.match(text):
            return cls(_lines(stated[1] + text[stated.end() :]), stated[2])
        return cls(_lines(text), _separator_of(text))

    def reader(self, start: int = 0, *, quoted: bool = True, strict: bool = False) -> "Reader":
        rest = map(self.lines.__getitem__, range(start, len(self.lines)))
        quotechar = '"' if quoted else None
        return csv.reader(rest, delimiter=self.separator, quotechar=quotechar, skipinitialspace=True, strict=strict)

    def rows(self) -> Iterator[SheetRow]:
        """A quotation mark that is never closed would swallow the rows below, so reading goes on at the next line."""
        start = 0
        while start < len(self.lines):
            reader = self.reader(start, strict=True)
            try:
                yield SheetRow(start + 1, next(reader))
                start += reader.line_num
            except csv.Error:
                line = self.lines[start]
                is_paired = line.count('"') % 2 == 0
                yield SheetRow(start + 1, next(CsvText([line], self.separator).reader()) if is_paired else None)
                start += 1


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline=None).readlines()


def _separator_of(text: str) -> str:
    """Cells of prose hold commas and bars too, but not equally many in each row.

    CleverCSV judges by the types of the cells as well, and so misses the separator in some sheets of prose.
    """
    lines = _lines(text[:CHARACTERS_TO_JUDGE_BY])
    return max(SEPARATORS, key=lambda separator: _regularity(CsvText(lines, separator)))


def _regularity(text: CsvText) -> tuple[float, int]:
    """The share of rows that split into the commonest number of cells, and then that number."""
    rows = (row for row in text.rows() if row.cells != [])
    widths = [len(row.cells or ()) for row in islice(rows, ROWS_TO_JUDGE_BY)]
    return max(((count / len(widths), width) for width, count in Counter(widths).items() if width > 1), default=(0, 0))
