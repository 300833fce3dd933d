import pytest

from grounded.app.wiring import open_workspace
from grounded.core.errors import InvalidInputError
from grounded.core.resources import EVAL_CASES
from grounded.evaluation.calibration import Marked, calibrate, trial_of
from grounded.evaluation.case_files import read_cases
from grounded.evaluation.fitting import Score, fit_gate, threshold
from grounded.platform.models.roles import LocalModels
from grounded.verdict.gate import Calibration, Gates
from tests.support.documents import add, ask
from tests.support.settings import settings_in

SETS = EVAL_CASES / "calibration"


def load(workspace, folder):
    add(workspace, {path.name: path.read_text(encoding="utf-8") for path in (folder / "docs").iterdir()})
    cases = read_cases(folder / "questions.jsonl")
    return [Marked(question=c.question, answerable=c.expect == "answer", sources=c.gold_docs) for c in cases]


def test_a_calibration_is_written_used_and_borne_out(settings, models, tmp_path):
    path = tmp_path / "calibration.json"
    with open_workspace(settings, models=models) as workspace:
        marked = load(workspace, SETS / "club")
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
    for folder in sorted(SETS.iterdir()):
        with open_workspace(settings_in(tmp_path / folder.name), models=LocalModels()) as workspace:
            marked = load(workspace, folder)
            knowledge_bases.append([trial_of(row, workspace.judge.examiner, None, rerank=False) for row in marked])
    gate = fit_gate(knowledge_bases, [], {})
    assert gate.first_look.weights["rare_word_out"] < 0
    assert gate.measured["lenient"].resolved > 2 * gate.measured["lenient"].false_answers > 0


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([Score(False, False, 0.8), Score(False, False, 0.9)], 0.95),
        ([Score(False, False, 0.8), Score(False, False, 0.9), *[Score(False, False, 0.1)] * 18], 0.85),
        ([Score(False, False, 0.1), Score(True, False, 0.8), Score(True, True, 0.99)], 0.9),
        ([Score(False, False, 0.0)] * 40, 0.5),
    ],
    ids=["no error allowed", "one allowed", "a wrong source", "only easy refusals"],
)
def test_a_threshold_keeps_errors_within_the_target(scores, expected):
    assert threshold(Gates().for_models({}), "balanced", scores) == pytest.approx(expected, abs=0.002)
