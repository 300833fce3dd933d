import json

import pytest
from typer.testing import CliRunner

from grounded.cli.app import app
from tests.support.desk import ARTICLES, COVERED, UNCOVERED
from tests.support.documents import add

EXPORT = f"""Subject,Description,Reply
Paying,{UNCOVERED},We accept bitcoin on all plans.
Oops,"Cut,off
,{COVERED},Use the link.
"""


@pytest.fixture
def grounded(workspace, settings, models, tmp_path, monkeypatch):
    add(workspace, ARTICLES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("grounded.app.wiring.local_models", lambda _: models)
    (tmp_path / "solved.csv").write_text(EXPORT, encoding="utf-8")
    return lambda *arguments: CliRunner().invoke(app, arguments, env=settings.environment(), catch_exceptions=False)


def test_import_names_a_broken_row_and_a_missing_file_and_reads_the_rest(grounded):
    run = grounded("import", "gone.csv", "solved.csv")

    assert (run.exit_code, "gone.csv: No such file" in run.stderr, "solved.csv, line 3" in run.stderr) == (
        1,
        True,
        True,
    )
    again = grounded("import", "solved.csv", "--json")
    report = json.loads(again.stdout)
    assert (again.exit_code, report["files"][0]["known"], report["totals"]["waiting"], report["pending"]) == (
        0,
        2,
        1,
        0,
    )


def test_eval_runs_a_trial_on_an_export_and_compares_the_next_with_it(grounded, workspace, tmp_path):
    assert "Drafted | 1 of 2" in grounded("eval", "solved.csv").stdout
    sheet = (tmp_path / "eval-report" / "to-mark.csv").read_text(encoding="utf-8")
    assert all(text in sheet for text in ("choose Forgot password", "Use the link."))

    add(workspace, {"paying.md": "# Paying\n\nWe accept bitcoin."})

    assert grounded("eval", "solved.csv").exit_code == 0
    assert "Newly drafted: 1." in (tmp_path / "eval-report" / "trial.html").read_text(encoding="utf-8")
