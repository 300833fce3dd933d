"""The text that Excel shows in one cell."""

import re
from collections.abc import Iterator
from typing import Any

from openpyxl.cell.rich_text import CellRichText
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from xlfmt import format_value

from grounded.knowledge.formats.transcriber import Appearance, Transcriber, in_font

# Excel shows these two in the order of the reader's country, so the file holds no order to be faithful to.
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}
# Excel quotes a currency's code as it is typed. Other programs do not, and the H of CHF would be an hour.
_BARE_CURRENCY = re.compile(r"^[A-Z]{3}(?= ?[#0])|(?<=0 )[A-Z]{3}$")
_WHITE_IN_THEME = 0
_GAP = re.compile(r"(?<=\S) {2,}")


def shown(cell: Any, transcriber: Transcriber, *, is_plain: bool) -> str:
    """`is_plain` says that no table style or condition on the sheet can give the cell a background."""
    runs = (
        (_appearance(font, cell.fill, is_plain), in_font(text, _name_of(font)))
        for text, font in _runs(cell, transcriber)
    )
    written = "".join(transcriber.written(appearance, text) for appearance, text in runs)
    return _GAP.sub(" ", written.replace("_x000D_", ""))


def _runs(cell: Any, transcriber: Transcriber) -> Iterator[tuple[str, Any]]:
    if isinstance(cell.value, CellRichText):
        yield from ((str(run), getattr(run, "font", cell.font)) for run in cell.value)
        return
    try:
        text = _formatted(cell)
    except (ValueError, OverflowError):  # Excel fills such a cell with "#".
        transcriber.leave_out("unknown", f"{cell.value}, in the format {cell.number_format}")
        return
    if text:
        yield text, cell.font
    elif cell.value:
        # The format ";;;" is a common way to hide a cell.
        transcriber.leave_out("hidden", str(cell.value))


def _formatted(cell: Any) -> str:
    value, number_format = cell.value, cell.number_format or "General"
    if number_format in ("General", "@") and not isinstance(value, bool):
        # Excel would shorten a long number, such as a part's, to fit the column.
        return f"{value:.15g}" if isinstance(value, float) else str(value)
    is_1904 = cell.parent.parent.epoch == CALENDAR_MAC_1904
    number_format = _BARE_CURRENCY.sub(r'"\g<0>"', _LOCAL_DATES.get(number_format, number_format))
    return str(format_value(value, number_format, date1904=is_1904)).strip()


def _appearance(font: Any, fill: Any, is_plain: bool) -> Appearance | None:
    if is_plain and font.color and _is_lost_in(font.color, fill):
        return "hidden"
    return "struck" if font.strike else "raised" if font.vertAlign == "superscript" else None


def _is_lost_in(colour: Any, fill: Any) -> bool:
    pattern = getattr(fill, "patternType", "gradient")
    if pattern == "solid":
        return bool(colour == fill.fgColor) or (_is_white(colour) and _is_white(fill.fgColor))
    return not pattern and _is_white(colour)


def _is_white(colour: Any) -> bool:
    if colour.type == "theme":
        return colour.value == _WHITE_IN_THEME and not colour.tint
    return colour.type == "rgb" and str(colour.value).upper().endswith("FFFFFF")


def _name_of(font: Any) -> str | None:
    return font.rFont if isinstance(font, InlineFont) else font.name
