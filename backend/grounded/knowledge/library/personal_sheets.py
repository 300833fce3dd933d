"""Recognises a sheet of people or of tickets by its form, so that it does not start as a public document."""

import re
from collections.abc import Sequence

from grounded.core.english.courtesy import GREETING
from grounded.core.redaction.masks import mask_private
from grounded.knowledge.formats import suffixes
from grounded.knowledge.formats.csv_text import SheetRow
from grounded.knowledge.formats.parser import FileParser
from grounded.knowledge.types import LARGEST_FILE, FileReport, UnreadableError

ROWS_LOOKED_AT = 60
ROWS_ABOVE_HEADER = 10

OF_PEOPLE = "It looks like a list of people, so it starts as internal: no draft and no agent will quote it."
OF_TICKETS = (
    "It looks like a list of tickets, so it starts as internal: no draft and no agent will quote it. "
    "To make answers of them, drop it on Suggestions."
)

_TICKET_COLUMN = re.compile(
    r"(?:ticket|conversation|case) ?(?:id|no|number|status)|requester(?: \w+)?|assignee"
    r"|(?:agent|customer) (?:reply|response|message)"
)
_TEXT_COLUMN = re.compile(
    r"\b(?:\w+ )?(?:subject|description|message|question|body|comments?|reply|response|resolution)"
)
_PERSON_COLUMN = re.compile(
    r"(?:first|last|full|given|family|customer|client|employee|member|patient|guest|user) ?name|surname"
    r"|(?:customer|client|employee|member|patient|guest)(?: id| number)?"
)
_DETAIL_COLUMN = re.compile(
    r"\b(?:\w+ )?(?:e ?mail|phone|mobile|tel|telephone|address|salary|iban)(?: \w+)?|date of birth|dob"
)
_GREETED = re.compile(rf"(?i:{GREETING}) [A-Z]\w+")
_MAIL_ADDRESS = re.compile(r"([\w.+-]{1,64})@([\w.-]{1,200})")


def why_internal(filename: str, data: bytes, parser: FileParser) -> str | None:
    if suffixes.suffix_of(filename) not in (*suffixes.SEPARATED, *suffixes.EXCEL) or len(data) > LARGEST_FILE:
        return None
    try:
        sheets = parser.sheets(data, ROWS_LOOKED_AT)
    except UnreadableError:
        # The upload itself will say what is wrong with it.
        return None
    return next(filter(None, map(_reason, sheets)), None)


def explained(report: FileReport, reason: str | None) -> FileReport:
    return report.model_copy(update={"message": f"{reason} {report.message or ''}".strip()}) if reason else report


def _reason(sheet: Sequence[SheetRow]) -> str | None:
    rows = [row.cells for row in sheet if row.cells]
    headers = [[" ".join(re.findall(r"[^\W_]+", cell.casefold())) for cell in row] for row in rows[:ROWS_ABOVE_HEADER]]

    def has(*patterns: re.Pattern[str]) -> bool:
        return any(all(any(map(pattern.fullmatch, header)) for pattern in patterns) for header in headers)

    greeted = sum(any(map(_GREETED.match, row)) for row in rows)
    if has(_TICKET_COLUMN, _TEXT_COLUMN) or has(_PERSON_COLUMN, _TEXT_COLUMN) or 3 * greeted >= len(rows) > 1:
        return OF_TICKETS
    return OF_PEOPLE if has(_PERSON_COLUMN, _DETAIL_COLUMN) or _lists_addresses(rows) else None


def _lists_addresses(rows: Sequence[Sequence[str]]) -> bool:
    """A team's own contacts share one domain and name a desk. Customers have many domains, and staff have two names."""
    cells = (cell.strip() for row in rows for cell in row if "@" in cell and mask_private(cell) != cell)
    addresses = {found.groups() for cell in cells if (found := _MAIL_ADDRESS.fullmatch(cell))}
    named = sum("." in local for local, _ in addresses)
    is_personal = len({domain for _, domain in addresses}) > 1 or 2 * named > len(addresses)
    return len(addresses) > 1 and 2 * len(addresses) >= len(rows) - 1 and is_personal
