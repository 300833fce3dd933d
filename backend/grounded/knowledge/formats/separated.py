"""Reads CSV and TSV as a document."""

import csv

from grounded.knowledge.formats.csv_text import CsvText
from grounded.knowledge.formats.sheets import sheet_markdown
from grounded.knowledge.formats.tidy import tidied
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.types import Extract, UnreadableError


def read_separated(text: str) -> Extract:
    sheet, transcriber = CsvText.of(text), Transcriber()
    rows = sheet.reader(quoted=_is_quoted(sheet))
    return transcriber.finished(Extract(text=tidied(sheet_markdown(rows, transcriber))))


def _is_quoted(sheet: CsvText) -> bool:
    """Whether quotes enclose cells. Tab-separated exports often leave them as they were typed."""
    rows_read = 0
    try:
        for _ in sheet.reader(strict=True):
            rows_read += 1
    except csv.Error as error:
        if sheet.separator == "\t":
            return False
        if "end of data" in str(error):
            cause = f"Row {rows_read + 1} opens a quotation mark that is never closed, so the file may be cut off."
            raise UnreadableError(f"{cause} Export it again.") from error
    return True
