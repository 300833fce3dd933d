"""Writes a report as Markdown, JSON and two plots."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from grounded.core.shares import Share
from grounded.evaluation.plots import reliability_plot, trade_off_plot
from grounded.evaluation.report import Report
from grounded.evaluation.results import Grade, Result

QUESTION_CHARACTERS = 140
FIGURES = {
    "resolved": "Covered questions resolved: answered from the right section",
    "resolved_or_led": "Resolved, or led: refused with a right document among three leads",
    "wrong_source": "Covered questions answered from another section",
    "false_answers": "False answers to uncovered and half-covered messages",
    "split": "Half-covered messages split: the covered part answered, the rest handed off",
    "quotes_hold_answer": "Resolved questions whose quotes hold the answer",
    "right_reason": "Refusals that give the expected reason",
    "uncovered_handed_off": "Uncovered and half-covered messages escalated with a hand-off note",
    "covered_handed_off": "Covered questions escalated needlessly",
}
RETRIEVERS = {"vector": "Vector", "bm25": "BM25", "fused": "Fused", "reranked": "Reranked"}
# Worst first.
SHORTFALLS = (Grade.FALSE_ANSWER, Grade.WRONG_SOURCE, Grade.MISSED, Grade.NOT_SPLIT, Grade.LED)


def write_report(report: Report, folder: Path, command: str) -> Path:
    files = {
        "report.md": markdown(report, command),
        "report.json": report.model_dump_json(indent=1) + "\n",
        "trade-off.svg": trade_off_plot(report.results, report.threshold),
        "reliability.svg": reliability_plot(report.results),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "report.md"


def markdown(report: Report, command: str) -> str:
    models = ", ".join(f"{role} {_as_text(name)}" for role, name in report.models.items()) or "none"
    figures = ((FIGURES[name], share, _interval(share)) for name, share in report.figures.items())
    sections = {
        "# Evaluation report": f"Made by `{command}` on {report.machine}. {report.labels}\n\nModels: {models}.",
        "## Verdicts and escalations": _table(("Figure", "Result", "95% interval"), figures),
        "## Buckets": _buckets(report.results),
        "## Confidence": "![Resolved against false answers](trade-off.svg)\n![Reliability diagram](reliability.svg)",
        "## Retrieval": _retrieval(report),
        "## Tools": _table(("Check", "Passed"), ((check.name, check.passed) for check in report.tools)),
        "## Wording": report.wording.markdown().strip(),
        "## Known failures": _known_failures(report),
        "## Cases that fell short": _shortfalls(report.results),
    }
    return "\n\n".join(f"{heading}\n\n{body}" for heading, body in sections.items() if body) + "\n"


def _buckets(results: Sequence[Result]) -> str:
    counts = Counter((result.bucket, result.outcome) for result in results)
    outcomes = [outcome for outcome in Grade if any(result.outcome is outcome for result in results)]
    rows = (
        (_as_text(bucket), total, *(counts[bucket, outcome] or "" for outcome in outcomes))
        for bucket, total in Counter(result.bucket for result in results).items()
    )
    return _table(("Bucket", "Cases", *(outcome.capitalize() for outcome in outcomes)), rows)


def _retrieval(report: Report) -> str:
    rows = ((RETRIEVERS[name], rates.at_1, rates.at_3) for name, rates in report.retrieval.items())
    method = "Each covered message is searched for whole. A hit is a passage of a right document."
    table = _table(("Retriever", "Hit@1", "Hit@3"), rows)
    return table and f"{method}\n\n{table}"


def _known_failures(report: Report) -> str:
    known = (result for result in report.results if result.id in report.known_failures)
    rows = ((each.id, _question(each), each.outcome, report.known_failures[each.id]) for each in known)
    table = _table(("Case", "Question", "Outcome", "Why"), rows)
    return (
        table and f"When answered, these near misses count as false answers above, but do not fail the run.\n\n{table}"
    )


def _shortfalls(results: Sequence[Result]) -> str:
    rows = (
        (
            _as_text(result.id),
            _question(result),
            outcome,
            result.reason,
            "" if result.confidence is None else f"{result.confidence:.2f}",
            _as_text(result.source or ""),
        )
        for outcome in SHORTFALLS
        for result in results
        if result.outcome is outcome
    )
    return _table(("Case", "Question", "Outcome", "Reason", "Confidence", "First document"), rows)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Empty when there are no rows."""
    body = list(rows)
    lines = (f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *body))
    return "\n".join(lines) if body else ""


def _interval(share: Share) -> str:
    low, high = share.interval
    return f"{low:.0%} to {high:.0%}"


def _question(result: Result) -> str:
    cut = len(result.question) > QUESTION_CHARACTERS
    return _as_text(result.question[:QUESTION_CHARACTERS]) + ("…" if cut else "")


def _as_text(text: str) -> str:
    """Keeps what a customer wrote from becoming a cell, a link, an image or a tag."""
    return re.sub(r"[\\`*\[\]<>|&~$]|\b_|_\b", r"\\\g<0>", " ".join(text.split()))
