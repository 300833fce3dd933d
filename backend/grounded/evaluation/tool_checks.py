"""Takes the proposals that the cases drew through approval, and checks each step."""

from collections.abc import Sequence

from grounded.approvals import CREATE_ESCALATION_SUMMARY, Approvals, Proposal
from grounded.core.callers import COMMAND_LINE
from grounded.core.errors import ConflictError
from grounded.core.shares import Share
from grounded.core.values import Frozen
from grounded.desk import Answer
from grounded.evaluation.cases import Case


class ToolCheck(Frozen):
    name: str
    passed: Share
    failed: tuple[str, ...]
    """The ids of the cases."""


def check_tools(approvals: Approvals, answered: Sequence[tuple[Case, Answer]]) -> list[ToolCheck]:
    """It approves proposals, so it is only for a workspace that has none of a team's own tools."""
    seen: dict[str, list[tuple[str, bool]]] = {}
    for case, answer in answered:
        for name, passed in _checks(approvals, case, answer.proposals).items():
            seen.setdefault(name, []).append((case.id, passed))
    return [
        ToolCheck(
            name=name,
            passed=Share.of(passed for _, passed in results),
            failed=tuple(case_id for case_id, passed in results if not passed),
        )
        for name, results in seen.items()
    ]


def _checks(approvals: Approvals, case: Case, proposals: Sequence[Proposal]) -> dict[str, bool]:
    # Whether a summary is proposed unasked depends on the verdict, which is scored elsewhere.
    allowed = (case.tool, CREATE_ESCALATION_SUMMARY.name)
    checks = {"No diagnostic tool is proposed needlessly": all(each.tool_name in allowed for each in proposals)}
    if case.tool:
        wanted = next((proposal for proposal in proposals if proposal.tool_name == case.tool), None)
        checks["The right tool is proposed"] = wanted is not None
        if wanted:
            checks |= _approve(approvals, case, wanted)
    return checks


def _approve(approvals: Approvals, case: Case, proposal: Proposal) -> dict[str, bool]:
    if approvals.get(proposal.id).status != "pending":
        return {"It waits for approval": False}
    result = approvals.decide(proposal.id, COMMAND_LINE, approved=True).result
    return {
        "It waits for approval": True,
        "Approved, it gives the right result": result is not None and case.tool_result.items() <= result.items(),
        "A second approval is refused": _is_refused(approvals, proposal),
    }


def _is_refused(approvals: Approvals, proposal: Proposal) -> bool:
    try:
        approvals.decide(proposal.id, COMMAND_LINE, approved=True)
    except ConflictError:
        return True
    return False
