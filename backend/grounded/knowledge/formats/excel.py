"""Reads a workbook's cells as Excel shows them."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange

from grounded.knowledge.formats.excel_cells import shown
from grounded.knowledge.formats.office import comments_in, office_package, repacked
from grounded.knowledge.formats.rows import LONGEST_NAME, WIDEST_SPAN
from grounded.knowledge.formats.sheets import MOST_ROWS, TOO_MANY_ROWS, sheet_markdown
from grounded.knowledge.formats.tidy import tidied
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.types import Extract, UnreadableError

_UNNAMED = re.compile(r"(?i)(?:sheet|tabelle|feuil|hoja|blad|foglio|planilha) ?\d*")
_FILLED_ROW_END = re.compile(rb"</(?:\w+:)?c>(?:<(?:\w+:)?c [^<>]*/>)*+</(?:\w+:)?row>")
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]+:[A-Z]{1,3}[0-9]+)"')
_COLOURS_CELLS = re.compile(rb"tablePart|conditionalFormatting")


def read_excel(data: bytes) -> Extract:
    package, transcriber = office_package(data, ".xlsx"), Transcriber()
    warnings = _survey(package)
    parts = []
    file = io.BytesIO(repacked(package))
    with closing(openpyxl.load_workbook(file, read_only=True, keep_links=False, rich_text=True)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                warnings.append(f'The hidden sheet "{sheet.title}" was left out.')
            elif text := sheet_markdown(_SheetReader(sheet, transcriber).rows(), transcriber):
                parts.append((sheet.title, text))
    for comment in comments_in(package):
        transcriber.leave_out("comment", comment)
    named = (text if len(parts) == 1 and _UNNAMED.fullmatch(name) else f"## {name}\n\n{text}" for name, text in parts)
    return transcriber.finished(Extract(text=tidied("\n\n".join(named)), warnings=warnings))


def _survey(package: ZipFile) -> list[str]:
    """Looks at the bare XML, which takes a hundredth of the time that parsing it does. Returns warnings."""
    rows, uncalculated = 0, False
    for name in package.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            xml = package.read(name)
            rows += sum(1 for _ in _FILLED_ROW_END.finditer(xml))
            uncalculated = uncalculated or _is_uncalculated(package, xml)
    if rows > MOST_ROWS:
        raise UnreadableError(TOO_MANY_ROWS)
    return ["Some formulas have no saved result. Open the workbook and save it again."] if uncalculated else []


def _is_uncalculated(package: ZipFile, xml: bytes) -> bool:
    return "xl/calcChain.xml" not in package.namelist() and bool(_UNCALCULATED.search(xml))


class _SheetReader:
    """openpyxl tells what is merged, hidden or partly crossed out only when it holds the whole sheet in memory.

    So this drives the parser that lies below its read-only sheets.
    """

    def __init__(self, sheet: Any, transcriber: Transcriber) -> None:
        with sheet._get_source() as source:
            xml = source.read()
        self._sheet = sheet
        self._transcriber = transcriber
        self._merged = [CellRange(reference.decode()) for reference in _MERGED.findall(xml)]
        self._is_plain = not _COLOURS_CELLS.search(xml)
        self._parser: Any = WorkSheetParser(io.BytesIO(xml), sheet._shared_strings, data_only=True, rich_text=True)
        self._hidden_rows: set[int] = set()

    def rows(self) -> Iterator[list[str]]:
        hidden_columns: dict[int, list[str]] | None = None
        for number, row in enumerate(_unmerged(self._all_rows(), self._merged), start=1):
            if hidden_columns is None:
                hidden_columns = {column: [] for column in self._hidden_columns()}
            if number in self._hidden_rows:
                self._transcriber.leave_out("hidden", " ".join(row))
                continue
            for column in hidden_columns.keys() & range(len(row)) if hidden_columns else ():
                hidden_columns[column].append(row[column])
                row[column] = ""
            yield row
        for cells in (hidden_columns or {}).values():
            self._transcriber.leave_out("hidden", "; ".join(filter(None, cells)))

    def _all_rows(self) -> Iterator[list[str]]:
        last = 0
        for number, cells in self._parser.parse():
            yield from ([] for _ in range(last + 1, number))
            last = number
            if _is_hidden(self._parser.row_dimensions.pop(str(number), {}), size="ht"):
                self._hidden_rows.add(number)
            filled = {cell["column"] - 1: cell for cell in cells if cell["value"] is not None}
            row = [""] * (max(filled, default=-1) + 1)
            for column, cell in filled.items():
                row[column] = shown(ReadOnlyCell(self._sheet, **cell), self._transcriber, is_plain=self._is_plain)
            # A row that is all crossed out is no gap between two tables.
            if filled and not any(row):
                self._hidden_rows.add(number)
            yield row

    def _hidden_columns(self) -> Iterator[int]:
        for columns in self._parser.column_dimensions.values():
            if _is_hidden(columns, size="width"):
                yield from range(int(columns["min"]) - 1, int(columns["max"]))


def _is_hidden(dimensions: dict[str, str], size: str) -> bool:
    return dimensions.get("hidden") in ("1", "true") or float(dimensions.get(size, 1)) < 0.5


def _unmerged(rows: Iterable[list[str]], ranges: Iterable[CellRange]) -> Iterator[list[str]]:
    """A merged cell stands in each of its places, unless it is alone in its row, as a title is."""
    starting = defaultdict(list)
    for cells in ranges:
        starting[cells.min_row].append(cells)
    spans: list[tuple[range, int, str]] = []
    for number, row in enumerate(rows, start=1):
        spans = [(columns, bottom, text) for columns, bottom, text in spans if bottom >= number]
        for cells in starting.get(number, ()):
            columns = range(cells.min_col - 1, cells.max_col)[:WIDEST_SPAN]
            spans.append((columns, cells.max_row, row[columns.start] if columns.start < len(row) else ""))
        for columns, _, text in spans:
            if text and (any(row[: columns.start]) or any(row[columns.stop :])):
                row.extend([""] * (columns.stop - len(row)))
                # A cell is merged across to give a long text room, or to say that a short one holds for each column.
                for column in columns if len(text) <= LONGEST_NAME else columns[:1]:
                    row[column] = text
        yield row
