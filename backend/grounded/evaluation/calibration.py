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
    Attempt,
    Score,
    Trial,
    judged,
    shares,
    threshold,
    with_thresholds,
)
from grounded.knowledge import Audience
from grounded.messages import find_requests
from grounded.platform.models.types import PairClassifier
from grounded.verdict import STRICTNESSES, Calibration, Examiner, Gate, Strictness

FEWEST_OF_EACH = 10
RESAMPLES = 500


class Marked(Frozen):
    question: str
    answerable: bool
    sources: frozenset[str] = frozenset()
    """The filenames that hold the answer. With none, any document is accepted."""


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
    reader = workspace.server.models.reader
    trials = [trial_of(row, workspace.judge.examiner, reader, rerank=None) for row in marked]
    models = trials[0].attempts[0].examination.models_with(reader)
    gate = _with_base_rate(workspace.judge.gates.for_models(models).model_copy(update={"models": models}), trials)
    scores = [trial.score(gate) for trial in trials]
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


def trial_of(row: Marked, examiner: Examiner, reader: PairClassifier | None, *, rerank: bool | None) -> Trial:
    attempts = []
    for request in find_requests(row.question):
        examination = examiner.examine(request, Audience.TEAM, rerank)
        accepted = any(not row.sources or best.filename in row.sources for best in examination.passages[:1])
        attempts.append(Attempt(examination, row.answerable and accepted, reader))
    return Trial(row.answerable, tuple(attempts))


def write_gates(gates: Sequence[Gate], path: Path) -> None:
    text = Calibration(gates=tuple(gates)).model_dump_json(indent=1, exclude_defaults=True)
    path.write_text(text + "\n", encoding="utf-8")


def _with_base_rate(gate: Gate, trials: Sequence[Trial]) -> Gate:
    """Moves the first look's bias to where the marks are likeliest, with a standard normal prior on the move."""
    attempts = judged(trials)
    log_odds = np.array([gate.first_look.log_odds(attempt.examination.signals) for attempt in attempts])
    signs = np.array([1 if attempt.right else -1 for attempt in attempts])
    move = min(np.linspace(-5, 5, 201), key=lambda by: np.logaddexp(0, -signs * (log_odds + by)).sum() + by**2 / 2)
    moved = gate.first_look.model_copy(update={"bias": round(gate.first_look.bias + float(move), DIGITS)})
    return gate.model_copy(update={"first_look": moved})


def _summary(gate: Gate, level: Strictness, scores: Sequence[Score]) -> str:
    draw = random.Random(0)
    resampled = [threshold(gate, level, draw.choices(scores, k=len(scores))) for _ in range(RESAMPLES)]
    low, high = np.quantile(resampled, [0.025, 0.975])
    at_floor = gate.thresholds[level] == LOWEST_THRESHOLDS[level]
    note = ", the lowest allowed: the sheet has too few hard refusals to set it" if at_floor else ""
    lines = [f"{level}: threshold {gate.thresholds[level]:.2f} ({low:.2f} to {high:.2f}){note}"]
    for name, share in shares(scores, gate.thresholds[level]).items():
        least, most = share.interval
        lines.append(f"  {name.replace('_', ' '):15}{share}, {least:.0%} to {most:.0%}")
    return "\n".join(lines)
