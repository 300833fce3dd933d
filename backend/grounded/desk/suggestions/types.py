"""A suggestion, and the solved tickets behind it."""

from datetime import datetime
from typing import Literal

from grounded.core.values import Frozen, Page
from grounded.desk.history.types import ExportSummary
from grounded.knowledge import Citation, Origin

Removal = Literal[
    "greeting", "signature", "quoted", "courtesy", "name", "contact", "number", "case", "placeholder", "drafted"
]
"""`case` is a sentence about one customer's case. `drafted` was in the draft before the operator wrote in it."""

ListedStatus = Literal["waiting", "answered", "dismissed"]
"""`answered` by the documents, and so left out."""
SuggestionStatus = ListedStatus | Literal["unread", "unusable", "accepted"]


class SolvedTicket(Frozen):
    """An imported ticket or macro, or a reply that an operator wrote here."""

    id: str
    conversation_id: str | None = None
    created_at: datetime
    subject: str = ""
    message: str
    reply: str
    drafted: str = ""
    people: tuple[str, ...] = ()
    is_macro: bool = False
    question: str = ""
    gist: str = ""
    """This and the question are read quickly, when it is put into a group."""


class ReplyPiece(Frozen):
    text: str
    removed_as: Removal | None = None


class MacroPlaceholder(Frozen):
    text: str
    becomes: Literal["{name}", "greeting", "closing"] | None
    """What stands for it in the reply template. Null when nothing would fill it, so its sentence is taken out."""


class GeneralAnswer(Frozen):
    answer: str
    """What holds for everyone."""
    pieces: tuple[ReplyPiece, ...]
    """Joined, they are the reply as it was sent."""
    placeholders: tuple[MacroPlaceholder, ...] = ()


class Contradiction(Frozen):
    said: str
    """A sentence of the answer."""
    documented: Citation


class Coverage(Frozen):
    """How the documents stand to a suggestion."""

    answered_by: Origin | None = None
    conflict: Contradiction | None = None


class SuggestedAnswer(GeneralAnswer, Coverage):
    question: str
    other_wordings: tuple[str, ...]
    origin: Literal["ticket", "macro", "reply"]

    @property
    def standing(self) -> ListedStatus:
        return "answered" if self.answered_by and not self.conflict else "waiting"


class Suggestion(SuggestedAnswer):
    id: str
    count: int
    """How many tickets asked it."""
    status: ListedStatus


class Backlog(Frozen):
    totals: dict[ListedStatus, int]
    unusable: int
    """Questions in whose replies nothing holds for everyone."""
    pending: int
    """Tickets and questions that are still to be read. Ask again while it is above zero."""


class SuggestionPage(Page[Suggestion], Backlog):
    pass


class ImportedFile(ExportSummary):
    tickets: int
    macros: int
    known: int
    """Imported before, and so not counted again."""
    unanswered: int
    """Passed over, as not solved or without a reply."""


class ImportReport(Frozen):
    files: tuple[ImportedFile, ...]


class FinishedImport(ImportReport, Backlog):
    pass
