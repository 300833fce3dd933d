"""Tickets and macros in a sheet: one a row, or one comment a row."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from grounded.core.errors import InvalidInputError
from grounded.core.spreadsheet import unguarded
from grounded.desk.history.columns import Columns, folded
from grounded.desk.history.records import is_private
from grounded.desk.history.types import BrokenRow, ColumnChoice, PastTicket, Record
from grounded.knowledge import SheetRow

ROWS_ABOVE_HEADER = 20
LONGEST_NAME = 100


@dataclass(frozen=True)
class TicketSheet:
    header: tuple[str, ...]
    columns: Columns
    rows: Sequence[SheetRow]
    row_word: str

    def records(self) -> Iterator[Record]:
        columns = self.columns
        is_threaded = columns.reference and columns.author and not columns.reply
        threads: dict[str, list[tuple[PastTicket, str]]] = {}
        for row, cells in self._named_rows():
            try:
                if isinstance(cells, str):
                    raise InvalidInputError(cells)
                ticket = columns.ticket(cells)
            except InvalidInputError as error:
                yield BrokenRow(place=f"{self.row_word} {row.line}", cause=str(error))
                continue
            if not is_threaded or not ticket.reference:
                yield ticket
            elif not is_private(cells):
                threads.setdefault(ticket.reference, []).append((ticket, cells[columns.author]))
        yield from map(_joined, threads.values())

    def _named_rows(self) -> Iterator[tuple[SheetRow, dict[str, str] | str]]:
        """Each row's cells by column, or what is wrong with it."""
        names, follows_a_break = list(map(folded, self.header)), False
        for row in self.rows:
            if row.cells is None:
                follows_a_break = True
                yield row, "Its quotation marks do not pair up."
            elif follows_a_break and len(row.cells) != len(names):
                continue
            elif any(map(str.strip, row.cells[len(names) :])):
                yield row, "It has more cells than the header. Put any text that holds a separator in quotes."
            elif len(row.cells) == 1 < len(names) and self.row_word == "Line":
                yield row, "It has one cell, where the header has several."
            elif list(map(folded, row.cells[:2])) != names[:2]:
                follows_a_break = False
                cells = zip_longest(names, row.cells, fillvalue="")
                yield row, {name: unguarded(cell) for name, cell in reversed(list(cells)) if name}


def best_sheet(sheets: Iterable[Sequence[SheetRow]], choice: ColumnChoice, row_word: str) -> TicketSheet:
    """Titles and notes may stand above the header, and a summary on another sheet."""
    candidates = [
        TicketSheet(tuple(map(str.strip, row.cells)), Columns.among(row.cells, choice), rows[place + 1 :], row_word)
        for rows in sheets
        for place, row in enumerate(rows[:ROWS_ABOVE_HEADER])
        if row.cells and max(map(len, row.cells)) <= LONGEST_NAME
    ]
    if not candidates:
        raise InvalidInputError("It has no header row that names its columns.")
    return max(
        candidates,
        key=lambda sheet: (len(sheet.columns.found & set(map(folded, sheet.header))), sum(map(bool, sheet.header))),
    )


def _joined(comments: Sequence[tuple[PastTicket, str]]) -> PastTicket:
    """Whoever wrote first is the customer."""
    first, customer = comments[0]
    replies = tuple(comment.message for comment, author in comments if author != customer and comment.message)
    people = tuple(dict.fromkeys(person for comment, _ in comments for person in comment.people))
    return first.model_copy(update={"replies": replies, "people": people})
