import json

import pytest
from typer.testing import CliRunner

from grounded.cli.app import app
from grounded.core.errors import InvalidInputError
from tests.support.documents import add

QUESTIONS = "question\nHow do I request a refund?\nWhat is the capital of France?\n"


@pytest.fixture
def evaluate(workspace, settings, models, tmp_path, monkeypatch):
    add(workspace, {"refunds.md": "# Refunds\n\nTo request a refund, open the invoice and select Request refund."})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("grounded.app.wiring.local_models", lambda _: models)

    def evaluate(text, *options):
        (tmp_path / "questions.csv").write_text(text, encoding="utf-8")
        arguments = ["eval", "questions.csv", "--quote-only", *options]
        return CliRunner().invoke(app, arguments, env=settings.environment(), catch_exceptions=False)

    return evaluate


def test_questions_come_back_as_a_sheet_and_the_marked_sheet_as_a_report(evaluate, tmp_path):
    out = tmp_path / "eval-report"
    assert "2 of 2 questions are not marked" in evaluate(QUESTIONS).output
    sheet = (out / "to-mark.csv").read_text(encoding="utf-8")
    marked = sheet.replace('refund?","",""', 'refund?","answer","refunds.md"').replace(
        'France?",""', 'France?","refuse"'
    )

    assert evaluate(marked).exit_code == 0
    figures = json.loads((out / "report.json").read_text())["figures"]
    assert (figures["resolved"], figures["false_answers"]) == ({"count": 1, "total": 1}, {"count": 0, "total": 1})
    assert {"report.md", "trade-off.svg", "reliability.svg"} < {path.name for path in out.iterdir()}


def test_a_false_answer_fails_the_run(evaluate):
    run = evaluate("question,expect\nHow do I request a refund?,refuse\n")
    assert (run.exit_code, "False answer to row-1" in run.stderr) == (1, True)


def test_resolving_less_than_a_baseline_fails_the_run(evaluate, workspace):
    marked = "question,expect,gold_docs\nHow do I request a refund?,answer,refunds.md\n"
    evaluate(marked, "--out", "before")
    add(workspace, {"refunds.md": "# Parking\n\nThe car park closes at six."})

    assert evaluate(marked).exit_code == 0
    run = evaluate(marked, "--baseline", "before/report.json")
    assert (run.exit_code, "No longer resolved: row-1" in run.stderr) == (1, True)


def test_a_mistyped_filename_is_pointed_out(evaluate):
    assert "'refund.md'" in evaluate("question,expect,gold_docs\nRefund?,answer,refund.md\n").stderr


def test_calibrating_needs_marks(evaluate):
    with pytest.raises(InvalidInputError, match="marked"):
        evaluate(QUESTIONS, "--calibrate")


def test_calibrating_writes_a_file_and_says_how_uncertain_it_is(evaluate, tmp_path):
    covered = [f"How do I request a refund{ending}?,yes" for ending in ("", " today")] * 5
    uncovered = [f"Do you sell {goods}?,no" for goods in ("hats", "maps")] * 5
    run = evaluate("\n".join(["question,expect", *covered, *uncovered]), "--calibrate")

    assert (run.exit_code, "95% intervals" in run.output) == (0, True)
    assert json.loads((tmp_path / "eval-report" / "calibration.json").read_text())
