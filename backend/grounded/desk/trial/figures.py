"""What a trial's drafts and ratings add up to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Literal

from grounded.desk.trial.types import (
    Estimate,
    Gain,
    GateSetting,
    Projection,
    RatedShares,
    TrialChange,
    TrialDraft,
    TrialFigures,
    TrialTicket,
)

FEWEST_RATINGS = 20
HAND_OFFS_FOR_A_WRONG_DRAFT = 5
# One ticket more or less is no reason to move a threshold.
LEAST_SAVING = 2
MOST_GAINS = 10
_GRID = [step / 20 for step in range(1, 21)] + [0.97, 0.99]

_Fate = Literal["sendable", "wrong", "handed_off"]


def figures_of(
    tickets: Sequence[TrialTicket], topics: Mapping[int, str], earlier: Mapping[int, TrialDraft], also_imported: int
) -> TrialFigures:
    """`topics` names each position's open question, in the words that its group shares."""
    # Only an unbroken run from the start is a random draw. Ratings after a skipped ticket were chosen by someone.
    rated = list(takewhile(lambda ticket: ticket.rating, tickets))
    gate = next((ticket.draft.gate for ticket in reversed(tickets) if ticket.draft.gate), None)
    thresholds = gate.thresholds if gate else {}
    supported = _supported(rated, gate) if gate and len(rated) >= FEWEST_RATINGS else None
    return TrialFigures(
        drafted=Estimate.of(_is_drafted(ticket.draft) for ticket in tickets),
        handed_off=Estimate.of(not _is_drafted(ticket.draft) for ticket in tickets),
        rated=_shares(rated, None),
        ratings=Counter(ticket.rating for ticket in rated if ticket.rating),
        strictnesses={level: _projection(tickets, rated, threshold) for level, threshold in thresholds.items()},
        supported=None if supported is None else _projection(tickets, rated, supported),
        gate=gate,
        gains=_gains(tickets, topics),
        change=_change([(earlier[each.position], each.draft) for each in tickets if each.position in earlier]),
        also_imported=also_imported,
    )


def _is_drafted(draft: TrialDraft, threshold: float | None = None) -> bool:
    if threshold is None:
        return draft.handling == "drafted"
    return draft.confidence is not None and draft.confidence >= threshold


def _fate(ticket: TrialTicket, threshold: float | None) -> _Fate:
    """A draft that was held back counts as wrong, unless the ticket should have been answered."""
    if _is_drafted(ticket.draft, threshold):
        return "wrong" if ticket.rating in ("wrong", "rightly_handed_off") else "sendable"
    return "wrong" if ticket.rating == "wrong" and ticket.draft.surest_part >= (threshold or 0) else "handed_off"


def _shares(rated: Sequence[TrialTicket], threshold: float | None) -> RatedShares | None:
    fates = [_fate(ticket, threshold) for ticket in rated]
    shares = {name: Estimate.of(fate == name for fate in fates) for name in RatedShares.model_fields}
    return RatedShares(**shares) if rated else None


def _projection(tickets: Sequence[TrialTicket], rated: Sequence[TrialTicket], threshold: float) -> Projection:
    drafted = Estimate.of(_is_drafted(ticket.draft, threshold) for ticket in tickets)
    return Projection(threshold=threshold, drafted=drafted, rated=_shares(rated, threshold))


def _supported(rated: Sequence[TrialTicket], gate: GateSetting) -> float:
    """Nothing is known of the drafts below the lenient threshold, since nobody was shown them."""

    def cost(threshold: float) -> int:
        fates = Counter(_fate(ticket, threshold) for ticket in rated)
        return HAND_OFFS_FOR_A_WRONG_DRAFT * fates["wrong"] + fates["handed_off"]

    allowed = [each for each in (*gate.thresholds.values(), *_GRID) if each >= gate.thresholds["lenient"]]
    best = min(allowed, key=lambda threshold: (cost(threshold), abs(threshold - gate.threshold)))
    return best if cost(gate.threshold) - cost(best) >= LEAST_SAVING else gate.threshold


def _gains(tickets: Sequence[TrialTicket], topics: Mapping[int, str]) -> list[Gain]:
    needs: Counter[tuple[Literal["write", "improve", "correct"], str]] = Counter()
    for ticket in tickets:
        draft = ticket.draft
        if ticket.rating in ("wrong", "light_edit") and draft.sources:
            needs["correct" if ticket.rating == "wrong" else "improve", draft.sources[0].title] += 1
        elif draft.lead and ticket.rating != "rightly_handed_off":
            needs["improve", draft.lead.title] += 1
        elif draft.open_request:
            needs["write", topics.get(ticket.position, draft.open_request)] += 1
    return [Gain(action=action, title=title, tickets=count) for (action, title), count in needs.most_common(MOST_GAINS)]


def _change(pairs: Sequence[tuple[TrialDraft, TrialDraft]]) -> TrialChange | None:
    moves = Counter((_is_drafted(before), _is_drafted(now)) for before, now in pairs if not before.reads_like(now))
    change = TrialChange(
        drafted_before=Estimate.of(_is_drafted(before) for before, _ in pairs),
        drafted_now=Estimate.of(_is_drafted(now) for _, now in pairs),
        newly_drafted=moves[False, True],
        no_longer_drafted=moves[True, False],
        reworded=moves[True, True],
    )
    return change if pairs else None
