"""Reads CSV and TSV, whatever the separator."""

import csv
import io
import re
from collections.abc import Iterator

from grounded.knowledge.formats.cells import separator_of
from grounded.knowledge.formats.sheets import sheet_markdown
from grounded.knowledge.formats.tidy import tidied
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.types import Extract, UnreadableError

_FENCE = re.compile(r"\A\s*```\w*[\r\n]+|[\r\n]```\s*\Z")
_STATED = re.compile(r'"?sep=(.)"?[ \t]*(?:\r\n?|\n)', re.IGNORECASE)


def read_separated(text: str) -> Extract:
    # The limit belongs to the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    # A database's export can leave a NUL in a cell.
    text = _FENCE.sub("", text.replace("\0", ""))
    if stated := _STATED.match(text):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = separator_of(text)
    rows, transcriber = _rows(text, separator, _quoting(text, separator)), Transcriber()
    return transcriber.finished(Extract(text=tidied(sheet_markdown(rows, transcriber))))


def _rows(text: str, separator: str, quoted: bool = True, *, strict: bool = False) -> Iterator[list[str]]:
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=strict)  # type: ignore[arg-type]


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
