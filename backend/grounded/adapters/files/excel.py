"""Reads a workbook's cells as Excel shows them."""

import io
import re
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, time
from typing import Any
from zipfile import ZipFile

import openpyxl

from grounded.adapters.files.office import office_package
from grounded.domain.documents import Extract
from grounded.domain.ingestion import UnreadableError
from grounded.ingest.sheets import MOST_ROWS, TOO_MANY_ROWS, sheet_markdown
from grounded.ingest.tidy import tidied

_UNNAMED = re.compile(r"(?i)(?:sheet|tabelle|feuil|hoja|blad|foglio|planilha) ?\d*")
_FILLED_ROW_END = re.compile(rb"</(?:\w+:)?c>(?:<(?:\w+:)?c [^<>]*/>)*+</(?:\w+:)?row>")
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_CURRENCY = re.compile(r"\[\$([^\]-]+)|(?<!\[)([$€£¥₹])")


def read_excel(data: bytes) -> Extract:
    warnings = _survey(office_package(data, ".xlsx"))
    parts = []
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                warnings.append(f'The hidden sheet "{sheet.title}" was left out.')
            elif text := sheet_markdown(_rows(sheet)):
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


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, number_format.partition(";")[0])
    if isinstance(value, datetime):
        return str(value.date()) if value.time() == time() else value.isoformat(" ", "seconds").removesuffix(":00")
    return value.isoformat() if isinstance(value, date | time) else str(value).replace("_x000D_", "")


def _number(value: float, number_format: str) -> str:
    """Keeps what changes the meaning: a percentage, a currency, the decimals shown and leading zeros."""
    if re.fullmatch(r"00+", number_format) and value == int(value):
        return f"{int(value):0{len(number_format)}}"
    is_percentage = "%" in re.sub(r'"[^"]*"|\\.', "", number_format)
    value *= 100 if is_percentage else 1
    decimals = re.search(r"0\.(0+)(?![0#E])", number_format)
    digits = f"{value:.{len(decimals[1])}f}" if decimals else str(value) if isinstance(value, int) else f"{value:.15g}"
    if currency := _CURRENCY.search(number_format):
        sign = currency[1] or currency[2]
        return f"{digits} {sign}" if sign.isalpha() else f"{sign}{digits}"
    return f"{digits}%" if "%" in number_format else digits
