"""Solved tickets and macros, whatever they were read from."""

from collections.abc import Callable
from dataclasses import dataclass

from grounded.core.values import Frozen

MailReader = Callable[[bytes], tuple[str, str]]
"""The subject and the body of a raw mail."""


class PastTicket(Frozen):
    """For a macro, the subject is its title and the one reply its text."""

    reference: str = ""
    """Its id in the help desk."""
    subject: str = ""
    message: str = ""
    replies: tuple[str, ...] = ()
    """What the team sent to the customer, oldest first. Private notes are never among them."""
    people: tuple[str, ...] = ()
    """The names and addresses that the export gives for those who took part."""
    is_macro: bool = False
    is_solved: bool = True

    @property
    def text(self) -> str:
        """As an operator would have pasted it."""
        if self.subject and self.message:
            return f"Subject: {self.subject}\n\n{self.message}"
        return self.message or self.subject


class BrokenRow(Frozen):
    place: str
    """Such as "Line 12" or "Mail 3"."""
    cause: str


Record = PastTicket | BrokenRow


class ColumnChoice(Frozen):
    """The names of the columns to read. One that is left out is recognised by its name, if it can be."""

    subject: str | None = None
    message: str | None = None
    reply: str | None = None


class ExportSummary(Frozen):
    name: str
    broken: tuple[BrokenRow, ...]
    problem: str | None
    """Why nothing could be taken from it."""
    columns: tuple[str, ...]
    """A sheet's columns, to choose among."""


@dataclass(frozen=True)
class Export:
    """What a file or a channel held."""

    name: str
    tickets: dict[str, PastTicket]
    """By a key that is the same whenever the same ticket is read."""
    broken: tuple[BrokenRow, ...] = ()
    columns: tuple[str, ...] = ()
    problem: str | None = None

    def summary(self, unfit: str | None) -> ExportSummary:
        """`unfit` says why its tickets cannot serve the purpose."""
        return ExportSummary(name=self.name, broken=self.broken, problem=self.problem or unfit, columns=self.columns)
