"""What the documents could not answer, and how the team's days went."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from grounded.core.values import Frozen
from grounded.knowledge import Audience, Citation, Origin

GapKind = Literal["not_recognised", "not_written", "conflict"]


class Diagnosis(Frozen):
    """How the documents stand to a refused request."""

    kind: GapKind
    lead: Origin | None = None
    """The article that seems to hold the answer, when it was not recognised."""
    conflict: tuple[Citation, ...] = ()
    closed_by: Origin | None = None
    """The document that answers the request now."""


class Refusal(Frozen):
    """A refused request, with personal details masked."""

    id: str
    request: str
    audience: Audience
    diagnosis: Diagnosis
    seen: tuple[str, ...]
    """The ids of the chunks that it was judged on."""
    basis: str
    """Names the documents and confirmations that the diagnosis holds for."""


@dataclass(frozen=True, slots=True)
class RefusalGroup:
    id: str
    first_asked_at: datetime
    last_asked_at: datetime
    wordings: Sequence[tuple[Refusal, int]]
    """The latest refusal in each wording, with how often that was asked. The latest of them comes first."""


class Gap(Diagnosis):
    """Refused requests that ask the same. The diagnosis is that of the latest one that is still open."""

    id: str
    request: str
    other_wordings: tuple[str, ...]
    count: int
    answered: int
    """How many of them the documents answer now. The gap is closed only when they answer all."""
    status: Literal["open", "closed"]
    first_asked_at: datetime
    last_asked_at: datetime


class GapReport(Frozen):
    items: tuple[Gap, ...]
    """Most frequent first."""
    total: int
    """All gaps of the period, of which `items` are the first."""
    pending: int
    """Requests still to be grouped or checked against changed documents. Ask again while it is above zero."""


class Day(Frozen):
    """The questions of one day in UTC, by verdict and by what became of the draft."""

    day: date
    answered: int = 0
    refused: int = 0
    cannot_conclude: int = 0
    copied_unchanged: int = 0
    copied_edited: int = 0


class Activity(Frozen):
    days: tuple[Day, ...]
    """Every day of the period, oldest first."""
