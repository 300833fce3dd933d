"""Reads a workbook's cells as Excel shows them."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import date, datetime, time
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.worksheet.cell_range import CellRange

from grounded.knowledge.formats.office import office_package
from grounded.knowledge.formats.rows import LONGEST_NAME, WIDEST_SPAN
from grounded.knowledge.formats.sheets import MOST_ROWS, TOO_MANY_ROWS, sheet_markdown
from grounded.knowledge.formats.tidy import tidied
from grounded.knowledge.types import Extract, UnreadableError

_UNNAMED = re.compile(r"(?i)(?:sheet|tabelle|feuil|hoja|blad|foglio|planilha) ?\d*")
_FILLED_ROW_END = re.compile(rb"</(?:\w+:)?c>(?:<(?:\w+:)?c [^<>]*/>)*+</(?:\w+:)?row>")
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]+:[A-Z]{1,3}[0-9]+)"')
_UNIT = re.compile(r'[0#](?:\\? )?"\s*([^\W\d_][^"]*)"$')
_CURRENCY = re.compile(r"\[\$([^\]-]+)|(?<!\[)([$€£¥₹])")


def read_excel(data: bytes) -> Extract:
    package = office_package(data, ".xlsx")
    warnings = _survey(package)
    parts = []
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                warnings.append(f'The hidden sheet "{sheet.title}" was left out.')
            elif text := sheet_markdown(_unmerged(_rows(sheet), _merged_ranges(sheet, package))):
                parts.append((sheet.title, text))
    named = (text if len(parts) == 1 and _UNNAMED.fullmatch(name) else f"## {name}\n\n{text}" for name, text in parts)
    return Extract(text=tidied("\n\n".join(named)), warnings=warnings)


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


def _rows(sheet: Any) -> Iterator[list[str]]:
    # Many programs state a sheet's size wrongly, and openpyxl would stop there.
    sheet.reset_dimensions()
    for row in sheet.iter_rows():
        yield ["" if cell.value is None else _shown(cell.value, cell.number_format or "") for cell in row]


def _merged_ranges(sheet: Any, package: ZipFile) -> list[CellRange]:
    """openpyxl tells of them only when it holds the whole sheet in memory."""
    return [CellRange(reference.decode()) for reference in _MERGED.findall(package.read(sheet._worksheet_path))]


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


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, number_format.partition(";")[0])
    if isinstance(value, datetime):
        return str(value.date()) if value.time() == time() else value.isoformat(" ", "seconds").removesuffix(":00")
    return value.isoformat() if isinstance(value, date | time) else str(value).replace("_x000D_", "")


def _number(value: float, number_format: str) -> str:
    """Keeps what changes the meaning: a percentage, a currency, a unit, the decimals shown and leading zeros."""
    if re.fullmatch(r"00+", number_format) and value == int(value):
        return f"{int(value):0{len(number_format)}}"
    is_percentage = "%" in re.sub(r'"[^"]*"|\\.', "", number_format)
    value *= 100 if is_percentage else 1
    decimals = re.search(r"0\.(0+)(?![0#E])", number_format)
    digits = f"{value:.{len(decimals[1])}f}" if decimals else str(value) if isinstance(value, int) else f"{value:.15g}"
    if currency := _CURRENCY.search(number_format):
        sign = currency[1] or currency[2]
        return f"{digits} {sign}" if sign.isalpha() else f"{sign}{digits}"
    if unit := _UNIT.search(number_format):
        return f"{digits} {unit[1].strip()}"
    return f"{digits}%" if "%" in number_format else digits
