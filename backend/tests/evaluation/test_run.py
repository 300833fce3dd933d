import csv

import pytest
from markdown_it import MarkdownIt

from grounded.core.callers import LOCAL_USER
from grounded.core.errors import UnavailableError
from grounded.evaluation.case_files import read_cases
from grounded.evaluation.cases import Case
from grounded.evaluation.report_files import markdown
from grounded.evaluation.results import Result
from grounded.evaluation.run import Evaluation
from grounded.evaluation.sheet import write_sheet
from grounded.evaluation.tool_checks import check_tools
from tests.support.documents import ask

COVERED = "How do I reset my password?"
UNCOVERED = "What is the capital of France?"
HALF = f"{COVERED} {UNCOVERED}"


@pytest.fixture
def evaluation(sample_workspace):
    return Evaluation(sample_workspace, with_model=False)


@pytest.mark.parametrize(
    ("question", "expect", "gold_docs", "outcome"),
    [
        (COVERED, "answer", "passwords.md", "resolved"),
        (COVERED, "answer", "", "resolved"),
        (COVERED, "answer", "alerts.md", "wrong source"),
        (COVERED, "refuse", "", "false answer"),
        (COVERED, "partial", "passwords.md", "false answer"),
        ("Delete our production project now.", "answer", "delete-a-project.md", "led"),
        (UNCOVERED, "answer", "atlas.md", "missed"),
        (UNCOVERED, "refuse", "", "refused"),
        (UNCOVERED, "partial", "passwords.md", "not split"),
        (HALF, "partial", "passwords.md", "split"),
        (HALF, "refuse", "", "false answer"),
    ],
)
def test_the_outcome_compares_the_verdict_with_the_label(evaluation, question, expect, gold_docs, outcome):
    [(case, decision)] = evaluation.decide([Case(id="a", question=question, expect=expect, gold_docs=gold_docs)])
    assert Result.of(case, decision).outcome == outcome


def test_a_search_that_cannot_run_is_not_scored_as_a_refusal(workspace):
    with pytest.raises(UnavailableError, match="cannot go on"):
        Evaluation(workspace, with_model=False).decide([Case(id="a", question=UNCOVERED, expect="refuse")])


def test_a_teams_questions_leave_no_trace_in_the_record(evaluation, sample_workspace):
    evaluation.decide([Case(id="a", question="Is Ruby SDK 5.1 good for zebras?")])
    assert "zebras" not in "".join(sample_workspace.audit.export(LOCAL_USER))


def test_each_retriever_is_scored(evaluation):
    cases = [
        Case(id="a", question=COVERED, expect="answer", gold_docs="passwords.md"),
        Case(id="b", question="reimbursement", expect="answer", gold_docs="refund-policy.md"),
    ]
    retrieval = evaluation.report(evaluation.decide(cases)).retrieval
    assert {name: rates.at_3.count for name, rates in retrieval.items()} == {
        "vector": 2,
        "bm25": 1,
        "fused": 2,
        "reranked": 2,
    }


def test_a_question_stays_text_in_the_report(evaluation):
    question = "a|b <img src=x> ![x](y) ann@example.org"
    report = evaluation.report(evaluation.decide([Case(id="a", question=question, expect="answer", gold_docs="z.md")]))
    html = MarkdownIt().enable("table").render(markdown(report, "grounded eval"))
    assert "<td>a|b &lt;img src=x&gt; ![x](y) [email]</td>" in html


def test_the_sheet_reads_back_keeps_formulas_as_text_and_is_never_replaced(evaluation, tmp_path):
    cases = [Case(id="a", question="=1+1"), Case(id="b", question=COVERED, expect="answer", gold_docs="a.md|b.md")]
    decided = evaluation.decide(cases)
    first, second = write_sheet(decided, tmp_path), write_sheet(decided, tmp_path)

    assert first != second
    assert read_cases(first) == cases
    with first.open(encoding="utf-8-sig", newline="") as sheet:
        formula, covered = csv.DictReader(sheet)
    assert formula["question"] == "'=1+1"
    assert (covered["verdict"], covered["found_in"]) == ("ANSWERED", "passwords.md")


def test_tool_checks_name_the_cases_that_fail_them(sample_workspace):
    question, tool = "Is Ruby SDK 4.0 supported?", "check_supported_sdk_version"
    cases = [
        Case(id="right", question=question, tool=tool, tool_result={"supported": False}),
        Case(id="other result", question=question, tool=tool, tool_result={"supported": True}),
        Case(id="needless", question=question),
        Case(id="absent", question=COVERED, tool=tool),
    ]
    checks = check_tools(sample_workspace.approvals, [(case, ask(sample_workspace, case.question)) for case in cases])
    assert [check.failed for check in checks] == [("needless",), ("absent",), (), ("other result",), ()]
