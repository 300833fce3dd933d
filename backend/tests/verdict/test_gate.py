import pytest

from grounded.app.settings import Settings
from grounded.core.errors import InvalidInputError
from grounded.verdict.gate import Calibration, Gate, Gates, Look

DEFAULTS = {
    role: Settings.model_fields[f"{setting}_model"].default
    for role, setting in [("embedder", "embedding"), ("reranker", "reranker"), ("reader", "reader")]
}
LARGER = {"reader": "google/flan-t5-base"}
THRESHOLDS = {"strict": 0.9, "balanced": 0.7, "lenient": 0.5}


def without(*roles):
    return {role: name for role, name in DEFAULTS.items() if role not in roles}


@pytest.mark.parametrize(
    "models",
    [
        DEFAULTS,
        DEFAULTS | LARGER,
        without("reranker"),
        without("reranker") | LARGER,
        without("reader"),
        without("reranker", "reader"),
        {},
    ],
)
def test_each_set_up_ships_with_a_gate_of_its_own(models):
    gate = Gates().for_models(models)
    assert gate.models == models
    assert gate.thresholds["strict"] > gate.thresholds["balanced"] > gate.thresholds["lenient"]


def test_other_models_borrow_the_default_gate():
    assert Gates().for_models(DEFAULTS | {"embedder": "another"}).models == DEFAULTS


def test_a_teams_gate_comes_first_and_only_for_its_own_models():
    own = Gate(models=DEFAULTS, first_look=Look(weights={}, bias=0), thresholds=THRESHOLDS)
    gates = Gates(Calibration(gates=[own]).model_dump_json())
    assert gates.for_models(DEFAULTS) == own
    assert gates.for_models({}) == Gates().for_models({})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("strict = 0.9", "Invalid JSON"),
        (
            '{"gates": [{"models": {}, "first_look": {"weights": {}, "bias": 0}, "thresholds": {}}]}',
            "needs a threshold",
        ),
    ],
)
def test_a_bad_calibration_file_is_named(text, cause):
    with pytest.raises(InvalidInputError, match=f"GROUNDED_CALIBRATION_FILE.*{cause}"):
        Gates(text)


@pytest.mark.parametrize(("match", "probability"), [(-3, 0.047), (0, 0.881), (3, 0.953)])
def test_the_reader_counts_only_where_the_first_look_is_unsure(match, probability):
    gate = Gate(
        models=DEFAULTS,
        first_look=Look(weights={"match": 1}, bias=0),
        second_look=Look(weights={"first_look": 1, "reader": 1}, bias=0),
        unsure=(0.3, 0.9),
        thresholds=THRESHOLDS,
    )
    assert gate.probability({"match": match, "reader": 2}) == pytest.approx(probability, abs=0.001)
