"""The figures of one evaluation."""

from collections.abc import Sequence

from pydantic import Field

from grounded.core.shares import Share
from grounded.core.values import Frozen
from grounded.evaluation.results import Grade, Result
from grounded.evaluation.retrievers import HitRates
from grounded.evaluation.tool_checks import ToolCheck
from grounded.evaluation.wording import WordingReport


class Report(Frozen):
    machine: str
    labels: str = ""
    """Where the cases and their labels come from."""
    kb_sha256: str
    models: dict[str, str]
    threshold: float | None
    """The confidence at which a request is answered."""
    figures: dict[str, Share]
    retrieval: dict[str, HitRates]
    tools: tuple[ToolCheck, ...] = ()
    wording: WordingReport
    known_failures: dict[str, str] = Field(default_factory=dict)
    results: tuple[Result, ...]


def resolved_share(results: Sequence[Result]) -> Share:
    return Share.of(result.outcome is Grade.RESOLVED for result in results if result.expect == "answer")


def figures_of(results: Sequence[Result]) -> dict[str, Share]:
    covered = [result for result in results if result.expect == "answer"]
    uncovered = [result for result in results if result.expect != "answer"]
    figures = {
        "resolved": resolved_share(results),
        "resolved_or_led": Share.of(result.outcome in (Grade.RESOLVED, Grade.LED) for result in covered),
        "wrong_source": Share.of(result.outcome is Grade.WRONG_SOURCE for result in covered),
        "false_answers": Share.of(result.outcome is Grade.FALSE_ANSWER for result in uncovered),
        "split": Share.of(result.outcome is Grade.SPLIT for result in results if result.expect == "partial"),
        "quotes_hold_answer": _share_of_known([result.quotes_hold_answer for result in results]),
        "right_reason": _share_of_known([result.right_reason for result in results]),
        "uncovered_handed_off": Share.of(result.handed_off for result in uncovered),
        "covered_handed_off": Share.of(result.handed_off for result in covered),
    }
    return {name: share for name, share in figures.items() if share.total}


def _share_of_known(flags: Sequence[bool | None]) -> Share:
    return Share.of(flag for flag in flags if flag is not None)
