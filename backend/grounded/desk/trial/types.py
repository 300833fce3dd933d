"""A trial, its tickets and its report."""

from datetime import datetime
from typing import Literal

from pydantic import computed_field

from grounded.core.shares import Share
from grounded.core.values import Frozen
from grounded.desk.history.types import ExportSummary, PastTicket
from grounded.knowledge import Origin
from grounded.verdict import Strictness

Handling = Literal["drafted", "partly_drafted", "handed_off"]
Rating = Literal["send", "light_edit", "wrong", "rightly_handed_off", "should_have_answered"]

_RATINGS: dict[Handling, tuple[Rating, ...]] = {
    "drafted": ("send", "light_edit", "wrong"),
    "partly_drafted": ("wrong", "rightly_handed_off", "should_have_answered"),
    "handed_off": ("rightly_handed_off", "should_have_answered"),
}


class Trial(Frozen):
    id: str
    name: str
    status: Literal["running", "done", "cancelled"]
    given: int
    """The tickets in the export."""
    drawn: int
    """Those of them that were drawn at random, to be run."""
    run: int
    rated: int
    earlier_id: str | None
    """The last trial of the same tickets."""
    problem: str | None
    """Why it is held up."""
    started_by: str
    created_at: datetime


class StartedTrial(Frozen):
    trial: Trial | None
    """Null when no file held a ticket."""
    files: tuple[ExportSummary, ...]


class GateSetting(Frozen):
    """What a draft was decided with."""

    weights_id: str
    threshold: float
    thresholds: dict[Strictness, float]


class TrialDraft(Frozen):
    handling: Handling
    text: str
    because: str
    sources: tuple[Origin, ...]
    held_back: str = ""
    """For a ticket that is not drafted, the draft that the lenient threshold would have given."""
    confidence: float | None = None
    """The highest threshold at which the whole ticket is drafted. Null when the lenient one is too high."""
    surest_part: float = 0
    open_request: str = ""
    """The first that is not answered, if an article could change that."""
    lead: Origin | None = None
    """The article that seems to hold its answer."""
    gate: GateSetting | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def fitting_ratings(self) -> tuple[Rating, ...]:
        return _RATINGS[self.handling]

    def reads_like(self, other: "TrialDraft") -> bool:
        return (self.handling, self.text, self.held_back) == (other.handling, other.text, other.held_back)


class TrialTicket(Frozen):
    position: int
    """Its place in the random order, from 1."""
    subject: str
    message: str
    sent_reply: str
    """What the team really sent."""
    draft: TrialDraft
    earlier: TrialDraft | None
    """The draft of the earlier trial, where that was another."""
    rating: Rating | None

    @property
    def text(self) -> str:
        return PastTicket(subject=self.subject, message=self.message).text


class Estimate(Share):
    """With Wilson's 95% interval."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def low(self) -> float:
        return self.interval[0]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def high(self) -> float:
        return self.interval[1]


class RatedShares(Frozen):
    """They add up to the rated tickets."""

    sendable: Estimate
    wrong: Estimate
    handed_off: Estimate


class Projection(Frozen):
    """What another threshold would have given."""

    threshold: float
    drafted: Estimate
    rated: RatedShares | None


class Gain(Frozen):
    action: Literal["write", "improve", "correct"]
    title: str
    """Of the article, or the question that none answers."""
    tickets: int


class TrialChange(Frozen):
    """Over the tickets that both trials ran."""

    drafted_before: Estimate
    drafted_now: Estimate
    newly_drafted: int
    no_longer_drafted: int
    reworded: int


class TrialFigures(Frozen):
    drafted: Estimate
    handed_off: Estimate
    """Wholly or in part. With `drafted` it adds up to the tickets that were run."""
    rated: RatedShares | None
    """Null without ratings, which alone can say whether a draft is right."""
    ratings: dict[Rating, int]
    strictnesses: dict[Strictness, Projection]
    supported: Projection | None
    """The threshold that the ratings support; null while they are too few."""
    gate: GateSetting | None
    gains: tuple[Gain, ...]
    change: TrialChange | None
    also_imported: int
    """Tickets that were imported as suggestions too, and so may be answered with their own replies."""


class ReportSection(Frozen):
    title: str
    text: str
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


class TrialReport(TrialFigures):
    trial: Trial
    sections: tuple[ReportSection, ...]
    """The figures in words, as the saved page has them."""


class AppliedThreshold(Frozen):
    strictness: Strictness
    value: float
    weights_id: str
    """It holds only for the gate that the trial ran with."""
    trial_id: str
    applied_by: str
    applied_at: datetime


class ThresholdState(Frozen):
    applied: AppliedThreshold | None
