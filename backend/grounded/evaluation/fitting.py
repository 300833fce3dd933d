"""Fits a gate's weights and thresholds to labelled questions."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from grounded.evaluation.shares import Share
from grounded.platform.models.types import PairClassifier
from grounded.verdict import STRICTNESSES, Examination, Gate, Look, Rates, Role, Signals, Strictness, read

Targets = Mapping[Strictness, float]
"""The share of false answers that each strictness allows, and likewise of wrong sources."""

TARGETS: Targets = {"strict": 0.01, "balanced": 0.028, "lenient": 0.07}
MODEL_FREE_TARGETS: Targets = {"strict": 0.02, "balanced": 0.05, "lenient": 0.12}
# A sheet whose uncovered questions are all easy would otherwise open the gate to every near miss.
LOWEST_THRESHOLDS: Targets = {"strict": 0.7, "balanced": 0.5, "lenient": 0.3}
UNSURE = (0.3, 0.95)
DIGITS = 3

_ABOUT_WORDS = ("widest_gap", "rare_word_out", "missing_name", "missing_action", "asks_figure", "missing_figure")
SIGNALS = (*_ABOUT_WORDS, "lead", "sentence", "meaning", "rewording")
MODEL_FREE_SIGNALS = (*_ABOUT_WORDS, "lead", "coverage", "heading")


@dataclass(frozen=True)
class Attempt:
    """One request of a labelled question."""

    examination: Examination
    right: bool
    """Whether the request is covered, and its best passage is from a document that covers it."""
    reader: PairClassifier | None

    @cached_property
    def read_signals(self) -> Signals:
        return self.examination.signals | ({"reader": read(self.reader, self.examination)} if self.reader else {})

    def probability(self, gate: Gate) -> float:
        if self.examination.bar:
            return 0.0
        signals = self.examination.signals
        return gate.probability(self.read_signals if gate.needs_reader(signals) else signals)


@dataclass(frozen=True)
class Score:
    covered: bool
    right: bool
    probability: float


@dataclass(frozen=True)
class Trial:
    covered: bool
    attempts: tuple[Attempt, ...]

    def score(self, gate: Gate) -> Score:
        """A covered question is resolved when every request is answered, and an uncovered one fails when any is."""
        decisive = min if self.covered else max
        return Score(self.covered, self.attempts[0].right, decisive(each.probability(gate) for each in self.attempts))


def fit_gate(knowledge_bases: Sequence[Sequence[Trial]], extra: Sequence[Trial], models: dict[Role, str]) -> Gate:
    """Each knowledge base is scored by weights fitted without it, and those scores set the thresholds.

    The `extra` trials only add to what the weights are fitted on.
    """
    scores = []
    for held_out in knowledge_bases:
        gate = _weighed(
            [trial for trials in (*knowledge_bases, extra) if trials is not held_out for trial in trials], models
        )
        scores += [trial.score(gate) for trial in held_out]
    return with_thresholds(
        _weighed([trial for trials in (*knowledge_bases, extra) for trial in trials], models), scores
    )


def with_thresholds(gate: Gate, scores: Sequence[Score]) -> Gate:
    thresholds = {level: threshold(gate, level, scores) for level in STRICTNESSES}
    measured = {
        level: Rates(**{name: round(share.value, DIGITS) for name, share in shares(scores, at).items()})
        for level, at in thresholds.items()
    }
    return gate.model_copy(update={"thresholds": thresholds, "measured": measured})


def threshold(gate: Gate, level: Strictness, scores: Sequence[Score]) -> float:
    """The lowest at which neither false answers nor wrong sources exceed the target."""
    target = (TARGETS if gate.models else MODEL_FREE_TARGETS)[level]
    uncovered = [score.probability for score in scores if not score.covered]
    misplaced = [0.0 if score.right else score.probability for score in scores if score.covered]
    return max(LOWEST_THRESHOLDS[level], _keeping_out(uncovered, target), _keeping_out(misplaced, target))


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


def judged(trials: Sequence[Trial]) -> list[Attempt]:
    """The requests that reach the gate and have a label of their own."""
    labelled = (trial for trial in trials if not trial.covered or len(trial.attempts) == 1)
    return [attempt for trial in labelled for attempt in trial.attempts if not attempt.examination.bar]


def _weighed(trials: Sequence[Trial], models: dict[Role, str]) -> Gate:
    attempts = judged(trials)
    names = SIGNALS if models else MODEL_FREE_SIGNALS
    first = _look([{name: attempt.examination.signals[name] for name in names} for attempt in attempts], attempts)
    gate = Gate(models=models, first_look=first, thresholds=dict(LOWEST_THRESHOLDS))
    if "reader" not in models:
        return gate
    unsure = [attempt for attempt in attempts if UNSURE[0] < attempt.probability(gate) < UNSURE[1]]
    rows = [{"first_look": first.log_odds(each.read_signals), "reader": each.read_signals["reader"]} for each in unsure]
    return gate.model_copy(update={"second_look": _look(rows, unsure), "unsure": UNSURE})


def _look(rows: Sequence[Signals], attempts: Sequence[Attempt]) -> Look:
    """Fitted on standardised signals, so that the penalty on large weights treats them alike."""
    table = np.array([list(row.values()) for row in rows])
    scaler = StandardScaler().fit(table)
    model = LogisticRegression().fit(scaler.transform(table), [attempt.right for attempt in attempts])
    weights = model.coef_[0] / scaler.scale_
    return Look(
        weights={name: round(float(weight), DIGITS) for name, weight in zip(rows[0], weights, strict=True)},
        bias=round(float(model.intercept_[0] - weights @ scaler.mean_), DIGITS),
    )
