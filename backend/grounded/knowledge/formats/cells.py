"""A sheet's cells as they stand, for a reader that wants its records and not its text. Runs in the worker."""

import io
from collections.abc import Iterator
from contextlib import closing
from itertools import islice

from grounded.knowledge.formats.csv_text import CsvText, SheetRow
from grounded.knowledge.formats.encodings import decoded
from grounded.knowledge.formats.office import office_package


def sheets_in(data: bytes, most_rows: int) -> list[list[SheetRow]]:
    """The first rows of each visible sheet, without the empty ones."""
    sheets = _workbook(data) if data.startswith((b"PK\x03\x04", b"\xd0\xcf")) else [CsvText.of(decoded(data)).rows()]
    return [
        list(islice((row for row in rows if row.cells is None or any(map(str.strip, row.cells))), most_rows))
        for rows in sheets
    ]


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
