import json

import pytest

from grounded.core.errors import InvalidInputError
from grounded.verdict.gate import Calibration, Gate, Gates
from grounded.verdict.signals import with_reading

THRESHOLDS = {"strict": 0.9, "balanced": 0.7, "lenient": 0.5}


@pytest.fixture
def defaults(models):
    return {role: getattr(models, role).name for role in ("embedder", "reranker", "reader")}


@pytest.mark.parametrize(
    "off", [(), ("reranker",), ("reader",), ("reranker", "reader"), ("embedder", "reranker", "reader")]
)
def test_each_set_up_ships_with_a_gate_fitted_for_the_shipped_weights(defaults, off):
    chosen = {role: name for role, name in defaults.items() if role not in off}
    gate = Gates().for_models(chosen)
    assert (gate.models, gate.is_usable) == (chosen, True)
    assert gate.thresholds["strict"] > gate.thresholds["balanced"] > gate.thresholds["lenient"]


def test_a_strong_match_does_not_overrule_a_reader_that_says_no(defaults):
    signals = {"match": 0.9, "lead": 0.12, "rerank": 8, "widest_gap": 0, "heading": 1, "length": 0}
    gate, unread = Gates().for_models(defaults), Gates().for_models({})
    assert gate.probability(with_reading(signals, -0.1)) == 0.5 < gate.thresholds["balanced"]
    assert gate.probability(with_reading(signals, 0.1)) > gate.thresholds["balanced"]
    assert unread.probability(with_reading(signals, -0.1)) == unread.probability(signals)


def test_other_models_borrow_the_default_gate(defaults):
    assert Gates().for_models(defaults | {"embedder": "another"}).models == defaults


def test_a_teams_gate_comes_first_and_only_for_its_own_models(defaults):
    own = Gate(models=defaults, weights={"reader": 1}, thresholds=THRESHOLDS)
    gates = Gates(Calibration(gates=[own]).model_dump_json())
    assert gates.for_models(defaults) == own
    for other in ({}, defaults | {"reader": "reader@00000000"}):
        assert gates.for_models(other) == Gates().for_models(other)


@pytest.mark.parametrize(
    "weights",
    [
        {"first_look": {"weights": {"rare_word_out": -9}, "bias": 9}, "unsure": [0.3, 0.95]},
        {"weights": {"keywords": 1, "rare_word_out": -9}, "bias": 9},
        {"weights": {"reader": 1}, "bias": 9},
    ],
    ids=["release 0.1.0", "a signal that is gone", "a signal that its models do not give"],
)
def test_a_file_for_other_signals_loads_and_opens_nothing(weights, caplog):
    gates = Gates(json.dumps({"gates": [{"models": {}, "thresholds": THRESHOLDS, **weights}]}))
    assert gates.for_models({}) == Gates().for_models({})
    assert "grounded eval --calibrate" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [("strict = 0.9", "Invalid JSON"), ('{"gates": [{"models": {}, "thresholds": {}}]}', "needs a threshold")],
)
def test_a_bad_calibration_file_is_named(text, cause):
    with pytest.raises(InvalidInputError, match=f"GROUNDED_CALIBRATION_FILE.*{cause}"):
        Gates(text)
