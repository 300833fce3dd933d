"""Reads an export, whichever of the known forms it has."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import PurePath

from grounded.core.errors import InvalidInputError
from grounded.core.redaction.masks import mask_secrets
from grounded.core.values import MAX_QUESTION_CHARACTERS, id_of
from grounded.desk.history.columns import folded
from grounded.desk.history.mail import mails_in_mbox, records_in_mail
from grounded.desk.history.records import records_in_json
from grounded.desk.history.sheets import best_sheet
from grounded.desk.history.types import BrokenRow, ColumnChoice, Export, PastTicket, Record
from grounded.knowledge import FileParser, decoded, mail_body, subject_and_body

LARGEST_EXPORT = 250 * 2**20
MOST_EXPORTED_ROWS = 500_000
RECOGNISED = ColumnChoice()

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", "")
_HTML = re.compile(r"</(?:p|div|span|a|b|i|strong|em|li|td|h\d)>|<(?:p|br ?/?)>", re.IGNORECASE)
_HTML_MAIL = b"Content-Type: text/html; charset=utf-8\n\n"


@dataclass(frozen=True)
class ExportReader:
    parser: FileParser

    def read(self, filename: str, data: bytes, choice: ColumnChoice = RECOGNISED) -> Export:
        """A fault of the whole file is returned as its problem, so that it stops no other."""
        suffix = PurePath(filename).suffix.lower()
        try:
            if len(data) > LARGEST_EXPORT:
                raise InvalidInputError(f"It is larger than {LARGEST_EXPORT // 2**20} MB. Export a shorter period.")
            if not data.strip():
                raise InvalidInputError("The file is empty.")
            if suffix == ".mbox" or (not suffix and data.startswith(b"From ")):
                return self.of_mail(filename, mails_in_mbox(data))
            if suffix in JSON_SUFFIXES:
                return self.of_records(filename, records_in_json(decoded(data), choice))
            if suffix in SHEET_SUFFIXES:
                return self._of_sheet(filename, data, choice)
            raise InvalidInputError(f"A {suffix} file cannot be read as tickets. Use CSV, XLSX, JSON or mbox.")
        except InvalidInputError as error:
            return Export(filename, {}, problem=str(error))

    def of_mail(self, name: str, mails: Iterable[bytes], desk: str | None = None) -> Export:
        return self.of_records(name, records_in_mail(mails, lambda raw: subject_and_body(self.parser, raw), desk))

    def of_records(self, name: str, records: Iterable[Record]) -> Export:
        tickets: dict[str, PastTicket] = {}
        broken: list[BrokenRow] = []
        seen: Counter[str] = Counter()
        for number, record in enumerate(records, start=1):
            if isinstance(record, BrokenRow):
                broken.append(record)
                continue
            try:
                ticket = self._cleaned(record)
            except InvalidInputError as error:
                broken.append(BrokenRow(place=f"Ticket {_storable(record.reference) or number}", cause=str(error)))
                continue
            content = id_of(ticket.reference, *ticket.text.split(), *" ".join(ticket.replies[:1]).split())
            # Without ids, two rows that read the same are two customers who asked the same.
            seen[content] += not ticket.reference
            tickets[id_of(content, str(seen[content]))] = ticket
        problem = None if tickets else "It holds no ticket or macro that can be read."
        return Export(name, tickets, tuple(broken), problem=problem)

    def _of_sheet(self, filename: str, data: bytes, choice: ColumnChoice) -> Export:
        sheets = self.parser.sheets(data, MOST_EXPORTED_ROWS + 1)
        if any(len(rows) > MOST_EXPORTED_ROWS for rows in sheets):
            raise InvalidInputError(f"It has more than {MOST_EXPORTED_ROWS:,} rows. Export a shorter period.")
        sheet = best_sheet(sheets, choice, "Row" if data.startswith(b"PK\x03\x04") else "Line")
        names = tuple(filter(None, sheet.header))
        if missing := [name for _, name in choice if name and folded(name) not in map(folded, names)]:
            return Export(filename, {}, columns=names, problem=f"It has no column called “{missing[0]}”.")
        if not (sheet.columns.subject or sheet.columns.message):
            return Export(filename, {}, columns=names, problem="No column was recognised as the customer’s message.")
        return replace(self.of_records(filename, sheet.records()), columns=names)

    def _cleaned(self, ticket: PastTicket) -> PastTicket:
        return ticket.model_copy(
            update={
                "reference": _storable(ticket.reference),
                "subject": " ".join(self._text(ticket.subject).split()),
                "message": self._text(ticket.message),
                "replies": tuple(filter(None, map(self._text, ticket.replies))),
                "people": tuple(map(_storable, filter(None, ticket.people))),
            }
        )

    def _text(self, written: str) -> str:
        """The end of a very long text is its quoted history or a log."""
        text = _storable(written)
        if _HTML.search(text):
            text = mail_body(self.parser, _HTML_MAIL + text.encode())
        return mask_secrets(re.sub(r"\r\n?", "\n", text).strip()[:MAX_QUESTION_CHARACTERS])


def _storable(text: str) -> str:
    return text.replace("\0", " ").replace("\xa0", " ").encode(errors="replace").decode()
