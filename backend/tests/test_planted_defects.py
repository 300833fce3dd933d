"""Tests of the tests: each defect is planted in a copy of the source, and must turn the tests that guard it red."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Defect:
    module: str
    sound: str
    broken: str
    guards: tuple[str, ...]


DEFECTS = {
    "the gate always passes": Defect(
        module="verdict/rulings.py",
        sound="if found.probability >= found.gate.thresholds[strictness]:",
        broken="if found.candidates:",
        guards=("evaluation/test_run.py::test_the_outcome_compares_the_verdict_with_the_label",),
    ),
    "labels are not filtered": Defect(
        module="core/markdown/labels.py",
        sound='if match["code"] or is_index else ""',
        broken="",
        guards=("replies/wording/test_writer.py::test_an_invalid_label_split_across_tokens_is_never_shown",),
    ),
    "approval is skipped": Defect(
        module="approvals/approvals.py",
        sound="self._store.add(proposal)",
        broken="self._store.add(proposal); self._approve(proposal, caller)",
        guards=("approvals/test_approvals.py::test_nothing_runs_until_it_is_approved[sqlite]",),
    ),
    "a proposal can be decided twice": Defect(
        module="approvals/store.py",
        sound=', status_at(now) == "pending")',
        broken=")",
        guards=("approvals/test_approvals.py::test_a_decision_that_lost_a_race_changes_nothing[sqlite]",),
    ),
    "redaction is off": Defect(
        module="audit/trail.py",
        sound="redacted = mask_json(",
        broken="redacted = (lambda details, _: details)(",
        guards=("audit/test_trail.py::test_details_are_redacted_wherever_they_lie[sqlite]",),
    ),
    "a failed search becomes a refusal": Defect(
        module="verdict/decide.py",
        sound="Reason.SEARCH_FAILED, str(error))",
        broken='Reason.SEARCH_FAILED, str(error)).model_copy(update={"verdict": "REFUSED", "reason": "no_match"})',
        guards=("verdict/test_failed_search.py",),
    ),
    "one store is given the home database": Defect(
        module="app/wiring.py",
        sound="MarkStore(database)",
        broken="MarkStore(server.directory.records.home)",
        guards=("app/workspaces/test_wall.py::test_nothing_crosses_the_wall[sqlite-beta]",),
    ),
    "a role in one workspace opens them all": Defect(
        module="platform/http/access.py",
        sound="identity.caller_in(workspace)",
        broken="identity.caller",
        guards=("app/workspaces/test_wall.py::test_nothing_crosses_the_wall[sqlite-beta]",),
    ),
    "a schema sees the tables of default": Defect(
        module="platform/database/connections.py",
        sound='options["search_path"] = self._schema',
        broken='options["search_path"] = f"{self._schema}, public"',
        guards=("app/workspaces/test_wall.py::test_nothing_crosses_the_wall[postgresql-default]",),
    ),
}


@pytest.fixture
def copy(tmp_path):
    for folder in ("backend", "sample_docs", "eval"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", "static"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return tmp_path


def run_guards(copy, guards):
    """The messages of the tests that failed. One that could not even run is an error here, and not a defect caught."""
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--junitxml=run.xml", *(f"backend/tests/{test}" for test in guards)],
        cwd=copy,
        env=os.environ | {"PYTHONPATH": str(copy / "backend")},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED), run.stdout + run.stderr
    suite = ElementTree.parse(copy / "run.xml").find("testsuite")
    assert suite.get("errors") == "0", run.stdout
    return [failure.get("message") for failure in suite.iter("failure")]


def test_the_guards_pass_on_an_unchanged_copy(copy):
    assert run_guards(copy, [guard for defect in DEFECTS.values() for guard in defect.guards]) == []


@pytest.mark.parametrize("defect", DEFECTS.values(), ids=DEFECTS)
def test_a_planted_defect_turns_its_guards_red(copy, defect):
    module = copy / "backend" / "grounded" / defect.module
    source = module.read_text()
    assert source.count(defect.sound) == 1, f"{defect.module} has changed: plant this defect in its new form."
    module.write_text(source.replace(defect.sound, defect.broken))

    failures = run_guards(copy, defect.guards)
    assert any(message.startswith(("assert", "AssertionError")) for message in failures), failures
