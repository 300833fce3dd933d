"""CSV for a spreadsheet, in which what people typed stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Without it Excel reads the file in the machine's legacy code page.
BYTE_ORDER_MARK = "\ufeff"
GUARD = "'"
# Guards that are already there count too, so that `unguarded` gives back exactly what was written.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Encode the result as UTF-8, and write it with `newline=""`. None is an empty cell."""
    sheet = io.StringIO()
    # Quoting all text keeps a cell whole where the spreadsheet also splits at semicolons or tabs.
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    for row in (header, *rows):
        writer.writerow(_cell(value) for value in row)
    return BYTE_ORDER_MARK + sheet.getvalue()


def unguarded(cell: str) -> str:
    """The text of a cell that `to_csv` wrote."""
    return cell.removeprefix(GUARD) if _FORMULA.match(cell) else cell


def _cell(value: object) -> object:
    if isinstance(value, int | float):
        return value
    text = "" if value is None else str(value)
    return GUARD + text if _FORMULA.match(text) else text
