"""Packages a question, what was verified and the next step for a person."""

import re
from typing import Annotated

from pydantic import Field, JsonValue

from grounded.approvals.tools.builtin import BuiltinTool
from grounded.approvals.types import Situation, StrictArguments, SuggestedCall
from grounded.core.values import MAX_QUESTION_CHARACTERS

DEFAULT_NEXT_STEP = "Ask the customer for the exact error, when it began and the steps that reproduce it."
ASKS_FOR_A_PERSON = re.compile(
    r"\b(?:please escalate|escalate (?:this|it|my|our)|(?:this|it) escalated|escalation summary"
    r"|(?:speak|talk) (?:to|with) (?:an? |your )?(?:real )?(?:human|person|manager|supervisor|engineer|someone))\b",
    re.IGNORECASE,
)

Text = Annotated[str, Field(max_length=MAX_QUESTION_CHARACTERS)]


class Escalation(StrictArguments):
    question: Text = Field(min_length=1, description="What the customer asked.")
    findings: Annotated[list[Text], Field(max_length=100)] | Text = Field(description="What has been verified.")
    next_step: Text | None = Field(default=None, description="What the next person should try first.")


def summarise(escalation: Escalation) -> dict[str, JsonValue]:
    given = [escalation.findings] if isinstance(escalation.findings, str) else escalation.findings
    findings = [finding.strip() for finding in given if finding.strip()]
    next_step = escalation.next_step or DEFAULT_NEXT_STEP
    listed = "\n".join(f"- {finding}" for finding in findings) or "Nothing has been verified."
    return {
        "summary": f"Question\n{escalation.question}\n\nVerified findings\n{listed}\n\nNext step\n{next_step}",
        "question": escalation.question,
        "findings": list(findings),
        "next_step": next_step,
    }


def suggest_summary(situation: Situation) -> SuggestedCall | None:
    """A plain refusal has no findings to package, and its hand-off note says the rest. So does a ticket's."""
    if ASKS_FOR_A_PERSON.search(situation.question):
        reason = "The message asks for a person."
    elif situation.findings and situation.open_requests and not situation.on_ticket:
        reason = "The documents answer only part of the message, so a person needs the findings and what is left."
    else:
        return None
    still_open = " ".join(situation.open_requests)
    next_step = f"Find out what the documents do not say: {still_open}" if still_open else DEFAULT_NEXT_STEP
    return SuggestedCall(
        arguments={"question": situation.question, "findings": list(situation.findings), "next_step": next_step},
        reason=reason,
    )


CREATE_ESCALATION_SUMMARY = BuiltinTool(
    name="create_escalation_summary",
    description="Packages the question, the verified findings and the next diagnostic step for a person.",
    schema=Escalation,
    compute=summarise,
    suggest=suggest_summary,
)
