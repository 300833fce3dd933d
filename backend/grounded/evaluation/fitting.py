"""Fits a gate's weights and thresholds to labelled questions."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from grounded.core.shares import Share
from grounded.knowledge import Audience, Passage
from grounded.verdict import STRICTNESSES, Decider, Gate, ModelRole, Rates, Signals, Strictness, grounds_by_rule

Targets = Mapping[Strictness, float]
"""The share of false answers that each strictness allows, and likewise of wrong sources."""

TARGETS: Targets = {"strict": 0.02, "balanced": 0.04, "lenient": 0.12}
# A sheet whose uncovered questions are all easy would otherwise open the gate to every near miss.
LOWEST_THRESHOLDS: Targets = {"strict": 0.7, "balanced": 0.5, "lenient": 0.3}
SET_WEIGHTS = {"length": -1.0}
"""Not fitted, because a gate without a reader is fitted on short questions. Words alone seldom settle a long one."""
DIGITS = 3


@dataclass(frozen=True)
class Attempt:
    """One passage that was read for one request."""

    signals: Signals
    right: bool | None
    """Whether it answers; None when nobody has judged it."""


@dataclass(frozen=True)
class Score:
    covered: bool
    right: bool
    probability: float


@dataclass(frozen=True)
class LabelledMessage:
    covered: bool
    requests: Sequence[Sequence[Attempt]]
    """A request that a rule refuses has no attempts."""
    models: dict[ModelRole, str]

    @property
    def attempts(self) -> list[Attempt]:
        """Those that can be learned from. Of two requests in a covered message, either may be the covered one."""
        usable = self.requests if not self.covered or len(self.requests) == 1 else ()
        return [attempt for attempts in usable for attempt in attempts if attempt.right is not None]

    def score(self, gate: Gate) -> Score:
        """A covered message is resolved when every request is answered, and an uncovered one fails when any is."""
        best = [
            max(((gate.probability(each.signals), each.right is not False) for each in attempts), default=(0.0, False))
            for attempts in self.requests
        ]
        decisive = min if self.covered else max
        return Score(self.covered, best[0][1], decisive(probability for probability, _ in best))


def labelled(
    decider: Decider, text: str, answers: Callable[[Passage], bool | None], *, covered: bool, rerank: bool | None = None
) -> LabelledMessage:
    """Reads and judges as `decide` does, but reads every passage, since other weights would stop elsewhere."""
    assessed = [decider.judge.assess(each, Audience.TEAM, rerank, fully=True) for each in decider.read(text).requests]
    requests = [
        [Attempt(each.signals, covered and answers(each.passage)) for each in found.candidates]
        if found.request.kind == "question" and not grounds_by_rule(found)
        else []
        for found in assessed
    ]
    return LabelledMessage(covered, requests, assessed[0].models)


def fit_gate(collections: Sequence[Sequence[LabelledMessage]], signals: Sequence[str], targets: Targets) -> Gate:
    """Each collection is scored by weights fitted without it, and those scores set the thresholds."""
    scores = []
    for left_out in collections:
        gate = _weighed([message for others in collections if others is not left_out for message in others], signals)
        scores += [message.score(gate) for message in left_out]
    gate = _weighed([message for collection in collections for message in collection], signals)
    return with_thresholds(gate, scores, targets)


def with_thresholds(gate: Gate, scores: Sequence[Score], targets: Targets = TARGETS) -> Gate:
    thresholds = {level: threshold(level, scores, targets) for level in STRICTNESSES}
    measured = {
        level: Rates(**{name: round(share.value, DIGITS) for name, share in shares(scores, at).items()})
        for level, at in thresholds.items()
    }
    return gate.model_copy(update={"thresholds": thresholds, "measured": measured})


def threshold(level: Strictness, scores: Sequence[Score], targets: Targets = TARGETS) -> float:
    """The lowest at which neither false answers nor wrong sources exceed the target."""
    uncovered = [score.probability for score in scores if not score.covered]
    misplaced = [0.0 if score.right else score.probability for score in scores if score.covered]
    return max(LOWEST_THRESHOLDS[level], *(_keeping_out(errors, targets[level]) for errors in (uncovered, misplaced)))


def _keeping_out(errors: Sequence[float], target: float) -> float:
    """Halfway between the last error that the target allows and the first that it does not."""
    ranked = [1.0, *sorted(errors, reverse=True), 0.0]
    allowed = int(target * len(errors))
    return float(math.ceil((ranked[allowed] + ranked[allowed + 1]) / 2 * 10**DIGITS) / 10**DIGITS)


def shares(scores: Sequence[Score], at: float) -> dict[str, Share]:
    covered = [score for score in scores if score.covered]
    return {
        "resolved": Share.of(score.probability >= at and score.right for score in covered),
        "wrong_source": Share.of(score.probability >= at and not score.right for score in covered),
        "false_answers": Share.of(score.probability >= at for score in scores if not score.covered),
    }


def _weighed(messages: Sequence[LabelledMessage], signals: Sequence[str]) -> Gate:
    """Fitted on standardised signals, so that the penalty on large weights treats them alike."""
    attempts = [attempt for message in messages for attempt in message.attempts]
    fitted = [name for name in signals if name not in SET_WEIGHTS]
    table = np.array([[attempt.signals[name] for name in fitted] for attempt in attempts])
    scaler = StandardScaler().fit(table)
    model = LogisticRegression().fit(scaler.transform(table), [attempt.right for attempt in attempts])
    weights = model.coef_[0] / scaler.scale_
    return Gate(
        models=messages[0].models,
        weights={name: round(float(weight), DIGITS) for name, weight in zip(fitted, weights, strict=True)}
        | {name: weight for name, weight in SET_WEIGHTS.items() if name in signals},
        bias=round(float(model.intercept_[0] - weights @ scaler.mean_), DIGITS),
        thresholds=dict(LOWEST_THRESHOLDS),
    )
