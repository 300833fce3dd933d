"""What makes an evaluation fail."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pydantic import ValidationError

from grounded.core.errors import InvalidInputError
from grounded.core.shares import Share
from grounded.core.values import Frozen
from grounded.evaluation.report import Report, resolved_share
from grounded.evaluation.results import Grade, Result

# Processors round int8 arithmetic differently, which moves a confidence a little.
DRIFT = 0.05


class Baseline(Frozen):
    """The part of an earlier report.json that a later run is held to."""

    threshold: float | None
    results: tuple[Result, ...]


def read_baseline(path: Path) -> Baseline:
    try:
        return Baseline.model_validate_json(path.read_bytes())
    except OSError as error:
        raise InvalidInputError(f"{path}: {error.strerror}.") from error
    except ValidationError as error:
        raise InvalidInputError(f"{path} is not a report.json that `grounded eval` wrote.") from error


def failures(report: Report, baseline: Baseline | None) -> list[str]:
    found = list(wrong_verdicts(report.results, report.known_failures))
    if baseline:
        found += fewer_resolved(Baseline(threshold=report.threshold, results=report.results), baseline)
    found += (f"Not so for {', '.join(check.failed)}: {check.name}." for check in report.tools if check.failed)
    return [*found, *report.wording.failures]


def wrong_verdicts(results: Sequence[Result], known_failures: Mapping[str, str]) -> Iterator[str]:
    for result in results:
        excused = result.id in known_failures and result.bucket == "near_miss"
        if result.outcome is Grade.FALSE_ANSWER and not excused:
            yield f"False answer to {result.id}, from {result.source}: {result.question!r}"
        elif result.id in known_failures and result.outcome is not Grade.FALSE_ANSWER:
            yield f"{result.id} passes now. Remove it from known-failures.json, so that it cannot fail again unnoticed."


def fewer_resolved(now: Baseline, before: Baseline) -> Iterator[str]:
    was_resolved = {result.id: result for result in before.results if result.outcome is Grade.RESOLVED}
    lost = [result for result in now.results if result.id in was_resolved and result.outcome is not Grade.RESOLVED]
    # Arithmetic does not move the threshold, so a changed one excuses nothing.
    drifted = [each for each in lost if now.threshold == before.threshold and _drifted(was_resolved[each.id], each)]

    share, earlier = resolved_share(now.results), resolved_share(before.results)
    if Share(count=share.count + len(drifted), total=share.total).value < earlier.value:
        names = ", ".join(result.id for result in lost if result not in drifted) or "none"
        yield f"Resolved {share}, below the baseline's {earlier}. No longer resolved: {names}."


def _drifted(before: Result, now: Result) -> bool:
    if before.confidence is None or now.confidence is None:
        return False
    return now.right_source and 0 < before.confidence - now.confidence <= DRIFT
