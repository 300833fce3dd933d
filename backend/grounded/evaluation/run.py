"""Runs cases through the workspace."""

import os
import platform
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

import anyio
from pydantic import TypeAdapter

from grounded.app.workspace import Workspace
from grounded.core.callers import COMMAND_LINE
from grounded.core.errors import UnavailableError
from grounded.core.resources import EVAL_CASES
from grounded.desk import Answer
from grounded.evaluation.case_files import read_cases
from grounded.evaluation.cases import Case
from grounded.evaluation.report import Report, figures_of
from grounded.evaluation.results import Result
from grounded.evaluation.retrievers import hit_rates
from grounded.evaluation.tool_checks import check_tools
from grounded.evaluation.wording import evaluate_wording
from grounded.knowledge import Audience
from grounded.verdict import Decision, Question, Verdict

SAMPLE_CASES = EVAL_CASES / "cases.jsonl"
KNOWN_FAILURES = EVAL_CASES / "known-failures.json"
SAMPLE_REPORT = EVAL_CASES / "report" / "report.json"
SAMPLE_LABELS = (
    "The documents are the fictional samples, and the cases are model-labelled. No model was trained on them, but the "
    "articles are short and tidy, so the figures are higher than those on most teams' documents."
)

Decided = Sequence[tuple[Case, Decision]]
Progress = Callable[[Sequence[Case], str], Iterable[Case]]


@dataclass(frozen=True)
class Evaluation:
    workspace: Workspace
    with_model: bool
    """Whether Ollama words some of the answers, to be timed and checked."""
    progress: Progress = field(default=lambda cases, _: cases)

    def of_samples(self) -> Report:
        """Needs an empty workspace of its own, since it loads the samples, records questions and approves tools."""
        self.workspace.library.load_samples(COMMAND_LINE)
        answered = [(case, self._ask(case)) for case in self.progress(read_cases(SAMPLE_CASES), "Asking")]
        return self.report(answered).model_copy(
            update={
                "labels": SAMPLE_LABELS,
                "tools": tuple(check_tools(self.workspace.approvals, answered)),
                "known_failures": TypeAdapter(dict[str, str]).validate_json(KNOWN_FAILURES.read_bytes()),
            }
        )

    def decide(self, cases: Sequence[Case]) -> Decided:
        """Records nothing, so that a team's test questions stay out of its gaps, proposals and audit trail."""
        decided = []
        for case in self.progress(cases, "Asking"):
            decision = self.workspace.decider.decide(Question(text=case.question))
            _require_a_verdict(decision)
            decided.append((case, decision))
        return decided

    def report(self, marked: Decided) -> Report:
        decisions = [decision for _, decision in marked]
        results = [Result.of(case, decision) for case, decision in marked]
        sourced = [case for case, _ in marked if case.expect == "answer" and case.gold_docs]
        answers = [decision for decision in decisions if decision.verdict is Verdict.ANSWERED]
        thresholds = (decision.provenance.thresholds.get("answer") for decision in decisions)
        return Report(
            machine=f"{os.cpu_count()} CPU cores ({platform.machine()}, {platform.system()})",
            kb_sha256=decisions[0].provenance.kb_sha256,
            models={role: name for decision in decisions for role, name in decision.provenance.models.items()},
            threshold=next(filter(None, thresholds), None),
            figures=figures_of(results),
            retrieval=hit_rates(self.workspace.search, self.progress(sourced, "Comparing retrievers")),
            wording=anyio.run(partial(evaluate_wording, self.workspace, answers, with_model=self.with_model)),
            results=results,
        )

    def unknown_documents(self, cases: Sequence[Case]) -> list[str]:
        """A mistyped filename would pass for a wrong source."""
        loaded = {document.filename for document in self.workspace.library.visible(Audience.TEAM)}
        return sorted({name for case in cases for name in case.gold_docs} - loaded)

    def _ask(self, case: Case) -> Answer:
        answer = anyio.run(self.workspace.ask.answer, Question(text=case.question, quote_only=True), COMMAND_LINE)
        _require_a_verdict(answer)
        return answer


def _require_a_verdict(decision: Decision) -> None:
    """A search that did not run would otherwise score as a correct refusal."""
    if decision.verdict is Verdict.CANNOT_CONCLUDE:
        raise UnavailableError(f"The evaluation cannot go on. {decision.because}")
