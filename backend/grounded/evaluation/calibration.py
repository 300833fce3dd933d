"""Fits the gate to a team's own marked questions."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from grounded.app.workspace import Workspace
from grounded.core.errors import InvalidInputError
from grounded.core.values import Frozen
from grounded.evaluation.cases import Case
from grounded.evaluation.fitting import (
    DIGITS,
    LOWEST_THRESHOLDS,
    LabelledMessage,
    Score,
    labelled,
    shares,
    threshold,
    with_thresholds,
)
from grounded.knowledge import Audience, Passage
from grounded.verdict import STRICTNESSES, Calibration, Gate, Gates, Strictness

FEWEST_OF_EACH = 10
RESAMPLES = 500


class Marked(Frozen):
    question: str
    answerable: bool
    sources: frozenset[str] = frozenset()
    """The filenames that hold the answer. With none, any document is accepted."""

    def accepts(self, passage: Passage) -> bool:
        return not self.sources or passage.filename in self.sources


def marked_among(cases: Iterable[Case]) -> list[Marked]:
    return [
        Marked(question=case.question, answerable=case.expect == "answer", sources=frozenset(case.gold_docs))
        for case in cases
        if case.expect in ("answer", "refuse")
    ]


def calibrate(workspace: Workspace, marked: Sequence[Marked], path: Path) -> str:
    """Writes the file that GROUNDED_CALIBRATION_FILE takes, and returns a summary for a person.

    A sheet is too small to fit every weight, so they are kept. It sets the base rate and the thresholds.
    """
    covered = sum(row.answerable for row in marked)
    if min(covered, len(marked) - covered) < FEWEST_OF_EACH:
        raise InvalidInputError(
            f"Calibrating needs at least {FEWEST_OF_EACH} questions marked answer and {FEWEST_OF_EACH} marked refuse. "
            f"There are {covered} and {len(marked) - covered}."
        )
    if not workspace.index.snapshot(Audience.TEAM).documents:
        raise InvalidInputError("No documents are loaded, so there is nothing to calibrate against.")
    messages = [labelled(workspace.decider, row.question, row.accepts, covered=row.answerable) for row in marked]
    models = messages[0].models
    gate = _with_base_rate(Gates().for_models(models).model_copy(update={"models": models}), messages)
    scores = [message.score(gate) for message in messages]
    gate = with_thresholds(gate, scores)
    write_gates([gate], path)
    return "\n".join(
        [
            f"Fitted to {len(marked)} questions. Ranges are 95% intervals, which more questions narrow.",
            *(_summary(gate, level, scores) for level in STRICTNESSES),
            "The rates are measured on the questions that set the thresholds, so expect somewhat worse on new ones.",
            f"To use it, set GROUNDED_CALIBRATION_FILE={path.resolve()}",
        ]
    )


def write_gates(gates: Sequence[Gate], path: Path) -> None:
    text = Calibration(gates=tuple(gates)).model_dump_json(indent=1, exclude_defaults=True)
    path.write_text(text + "\n", encoding="utf-8")


def _with_base_rate(gate: Gate, messages: Sequence[LabelledMessage]) -> Gate:
    """Moves the bias to where the marks are likeliest, with a standard normal prior on the move."""
    scores = [score for message in messages if 0 < (score := message.score(gate)).probability < 1]
    log_odds = np.array([np.log(score.probability / (1 - score.probability)) for score in scores])
    signs = np.array([1 if score.covered and score.right else -1 for score in scores])
    move = min(np.linspace(-5, 5, 201), key=lambda by: np.logaddexp(0, -signs * (log_odds + by)).sum() + by**2 / 2)
    return gate.model_copy(update={"bias": round(gate.bias + float(move), DIGITS)})


def _summary(gate: Gate, level: Strictness, scores: Sequence[Score]) -> str:
    draw = random.Random(0)
    resampled = [threshold(level, draw.choices(scores, k=len(scores))) for _ in range(RESAMPLES)]
    low, high = np.quantile(resampled, [0.025, 0.975])
    at_floor = gate.thresholds[level] == LOWEST_THRESHOLDS[level]
    note = ", the lowest allowed: the sheet has too few hard refusals to set it" if at_floor else ""
    lines = [f"{level}: threshold {gate.thresholds[level]:.2f} ({low:.2f} to {high:.2f}){note}"]
    for name, share in shares(scores, gate.thresholds[level]).items():
        least, most = share.interval
        lines.append(f"  {name.replace('_', ' '):15}{share}, {least:.0%} to {most:.0%}")
    return "\n".join(lines)
