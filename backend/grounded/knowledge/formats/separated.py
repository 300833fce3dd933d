"""Reads CSV and TSV, whatever the separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from grounded.knowledge.formats.sheets import sheet_markdown
from grounded.knowledge.formats.tidy import tidied
from grounded.knowledge.types import Extract, UnreadableError

SEPARATORS = "\t;,|"
ROWS_TO_JUDGE_BY = 200

_FENCE = re.compile(r"\A\s*```\w*[\r\n]+|[\r\n]```\s*\Z")
_STATED = re.compile(r'"?sep=(.)"?[ \t]*(?:\r\n?|\n)', re.IGNORECASE)


def read_separated(text: str) -> Extract:
    # The limit belongs to the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    text = _FENCE.sub("", text)
    if stated := _STATED.match(text):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = max(SEPARATORS, key=lambda candidate: _regularity(text[:200_000], candidate))
    return Extract(text=tidied(sheet_markdown(_rows(text, separator, _quoting(text, separator)))))


def _rows(text: str, separator: str, quoted: bool = True, *, strict: bool = False) -> Iterator[list[str]]:
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=strict)  # type: ignore[arg-type]


def _regularity(text: str, separator: str) -> tuple[float, int]:
    """The share of rows that split into the commonest number of cells, and then that number."""
    widths = [len(row) for row in islice(_rows(text, separator), ROWS_TO_JUDGE_BY) if row]
    splitting = Counter(width for width in widths if width > 1)
    if not splitting:
        return 0, 0
    width, rows = splitting.most_common(1)[0]
    return rows / len(widths), width


def _quoting(text: str, separator: str) -> bool:
    """Whether quotes enclose cells. Tab-separated exports often leave them as they were typed."""
    rows_read = 0
    try:
        for _ in _rows(text, separator, strict=True):
            rows_read += 1
    except csv.Error as error:
        if separator == "\t":
            return False
        if "end of data" in str(error):
            cause = f"Row {rows_read + 1} opens a quotation mark that is never closed, so the file may be cut off."
            raise UnreadableError(f"{cause} Export it again.") from error
    return True
