import pytest

from grounded.app.wiring import open_workspace
from grounded.core.errors import InvalidInputError
from grounded.core.resources import EVAL_CASES
from grounded.evaluation.calibration import Marked, calibrate, marked_among
from grounded.evaluation.fitting import TARGETS, Score, fit_gate, labelled, threshold
from grounded.evaluation.training.folders import Folders
from grounded.platform.models.roles import LocalModels
from grounded.verdict.gate import Calibration
from tests.support.documents import add, ask
from tests.support.settings import settings_in

EXAMPLES = Folders([EVAL_CASES / "training"])


def load(workspace, name):
    add(workspace, EXAMPLES.manual(name))
    return marked_among(EXAMPLES.set_aside().questions()[name])


def test_a_calibration_is_written_used_and_borne_out(settings, models, tmp_path):
    path = tmp_path / "calibration.json"
    with open_workspace(settings, models=models) as workspace:
        marked = load(workspace, "club")
        summary = calibrate(workspace, marked, path)
    (gate,) = Calibration.model_validate_json(path.read_text()).gates
    assert f"balanced: threshold {gate.thresholds['balanced']:.2f} (" in summary
    with open_workspace(settings.model_copy(update={"calibration_file": path}), models=models) as workspace:
        answers = {row: ask(workspace, row.question) for row in marked}
    resolved = [bool(answer.citations) for row, answer in answers.items() if row.answerable]
    assert not any(answer.citations for row, answer in answers.items() if not row.answerable)
    assert sum(resolved) / len(resolved) == pytest.approx(gate.measured["balanced"].resolved, abs=0.001)
    assert answers[marked[0]].provenance.thresholds["answer"] == gate.thresholds["balanced"]


def test_too_few_rows_and_no_documents_are_refused(workspace, tmp_path):
    rows = [Marked(question="Do you ship?", answerable=number % 2) for number in range(20)]
    with pytest.raises(InvalidInputError, match="There are 9 and 10"):
        calibrate(workspace, rows[:-1], tmp_path / "calibration.json")
    with pytest.raises(InvalidInputError, match="No documents"):
        calibrate(workspace, rows, tmp_path / "calibration.json")


def test_fitting_learns_that_a_missing_word_counts_against_an_answer(tmp_path):
    knowledge_bases = []
    for name in ("club", "notes-app", "shop", "staff"):
        with open_workspace(settings_in(tmp_path / name), models=LocalModels()) as workspace:
            marked = load(workspace, name)
            knowledge_bases.append(
                [labelled(workspace.decider, row.question, row.accepts, covered=row.answerable) for row in marked]
            )
    gate = fit_gate(knowledge_bases, ["match", "widest_gap"], TARGETS)
    assert gate.weights["widest_gap"] < 0
    assert gate.measured["lenient"].resolved > 2 * gate.measured["lenient"].false_answers > 0


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([Score(False, False, 0.8), Score(False, False, 0.9)], 0.95),
        ([Score(False, False, 0.8), Score(False, False, 0.9), *[Score(False, False, 0.1)] * 23], 0.85),
        ([Score(False, False, 0.1), Score(True, False, 0.8), Score(True, True, 0.99)], 0.9),
        ([Score(False, False, 0.0)] * 40, 0.5),
    ],
    ids=["no error allowed", "one allowed", "a wrong source", "only easy refusals"],
)
def test_a_threshold_keeps_errors_within_the_target(scores, expected):
    assert threshold("balanced", scores) == pytest.approx(expected, abs=0.002)
