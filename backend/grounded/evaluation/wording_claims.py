"""The check on pairs of a faithful sentence and its smallest lie."""

from statistics import median
from time import perf_counter
from typing import Literal

from grounded.core.resources import EVAL_CASES
from grounded.core.shares import Share
from grounded.core.values import Frozen
from grounded.replies import ClaimChecker


class ClaimPair(Frozen):
    id: str
    split: Literal["tune", "test"]
    """The check was tuned on the first and only measured on the second."""
    question: str = ""
    evidence: str
    faithful: str
    lie: str


class ClaimFigures(Frozen):
    caught: dict[str, Share]
    """By split, as is `kept`."""
    kept: dict[str, Share]
    missed: tuple[str, ...]
    lost: tuple[str, ...]
    median_seconds: float
    """For a faithful sentence, which goes through every step of the check."""

    def rows(self) -> list[tuple[str, object]]:
        return [
            *((f"Lies caught, {split} pairs", share) for split, share in self.caught.items()),
            *((f"Faithful sentences kept, {split} pairs", share) for split, share in self.kept.items()),
            ("Time to check a sentence, median", f"{self.median_seconds:.3f} s"),
        ]


def claim_pairs() -> list[ClaimPair]:
    lines = (EVAL_CASES / "claims.jsonl").read_text(encoding="utf-8").splitlines()
    return [ClaimPair.model_validate_json(line) for line in lines]


def check_claim_pairs(checker: ClaimChecker) -> ClaimFigures:
    pairs = claim_pairs()
    missed = [pair.id for pair in pairs if checker.verify(pair.lie, pair.evidence, pair.question).supported]
    lost, seconds = [], []
    for pair in pairs:
        started = perf_counter()
        if not checker.verify(pair.faithful, pair.evidence, pair.question).supported:
            lost.append(pair.id)
        seconds.append(perf_counter() - started)

    def shares_apart_from(faults: list[str]) -> dict[str, Share]:
        splits = dict.fromkeys(pair.split for pair in pairs)
        return {split: Share.of(pair.id not in faults for pair in pairs if pair.split == split) for split in splits}

    return ClaimFigures(
        caught=shares_apart_from(missed),
        kept=shares_apart_from(lost),
        missed=tuple(missed),
        lost=tuple(lost),
        median_seconds=median(seconds),
    )
