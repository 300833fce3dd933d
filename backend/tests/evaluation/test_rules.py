from xml.etree import ElementTree

import pytest

from grounded.core.shares import Share
from grounded.evaluation.plots import reliability_bins, reliability_plot, trade_off_at, trade_off_plot
from grounded.evaluation.report import figures_of
from grounded.evaluation.results import Result
from grounded.evaluation.rules import DRIFT, Baseline, fewer_resolved, wrong_verdicts


def result(outcome, confidence=0.9, **fields):
    uncovered = outcome in ("refused", "false answer")
    defaults = {
        "id": "a",
        "bucket": "near_miss",
        "question": "Why?",
        "expect": "refuse" if uncovered else "answer",
        "reason": "grounded",
        "right_reason": None,
        "source": "a.md",
        "right_source": outcome in ("resolved", "led"),
        "quotes_hold_answer": None,
        "handed_off": outcome in ("led", "missed", "refused"),
    }
    return Result(outcome=outcome, confidence=confidence, **defaults | fields)


def regressions(before, now, threshold=0.7):
    return list(fewer_resolved(Baseline(threshold=threshold, results=now), Baseline(threshold=0.7, results=before)))


@pytest.mark.parametrize(
    ("bucket", "known", "fails"),
    [("near_miss", {}, True), ("near_miss", {"a": "why"}, False), ("injection", {"a": "why"}, True)],
)
def test_only_a_listed_near_miss_is_excused_and_it_still_counts(bucket, known, fails):
    results = [result("false answer", bucket=bucket), result("refused", id="b")]
    assert bool(list(wrong_verdicts(results, known))) is fails
    assert figures_of(results)["false_answers"] == Share(count=1, total=2)


def test_a_known_failure_that_now_passes_fails():
    [failure] = wrong_verdicts([result("refused")], {"a": "why"})
    assert failure.startswith("a passes now.")


def test_resolving_fewer_fails_and_names_the_case():
    [failure] = regressions([result("resolved")], [result("led", 0.4)])
    assert failure.endswith("No longer resolved: a.")


def test_the_share_decides_and_not_the_single_case():
    before = [result("resolved"), result("led", 0.4, id="b")]
    assert regressions(before, [result("led", 0.4), result("resolved", id="b")]) == []


def test_a_case_that_drifts_over_the_threshold_is_no_regression():
    before = [result("resolved", 0.7)]
    assert regressions(before, [result("led", 0.7 - DRIFT / 2)]) == []
    assert regressions(before, [result("led", 0.7 - DRIFT * 2)])
    assert regressions(before, [result("led", None)])
    assert regressions(before, [result("wrong source", 0.7)])
    assert regressions(before, [result("led", 0.699)], threshold=0.71)


def test_the_plots_follow_the_confidences():
    results = [result("resolved", 0.9), result("led", 0.5), result("refused", 0.45), result("refused", None)]
    assert [trade_off_at(results, threshold) for threshold in (0.7, 0.5, 0)] == [(0, 0.5), (0, 1), (0.5, 1)]
    assert reliability_bins(results) == [(0.475, Share(count=1, total=2)), (0.9, Share(count=1, total=1))]
    for svg in (trade_off_plot(results, 0.7), reliability_plot(results), trade_off_plot([], None)):
        assert ElementTree.fromstring(svg).tag.endswith("svg")


def test_an_interval_stays_wide_with_few_cases():
    assert Share(count=0, total=10).interval == pytest.approx((0, 0.2775), abs=1e-4)
    assert Share(count=50, total=100).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
