import pytest

from grounded.approvals.tools.escalation import CREATE_ESCALATION_SUMMARY, DEFAULT_NEXT_STEP
from grounded.approvals.types import Situation


def test_the_summary_packages_question_findings_and_next_step():
    arguments = {"question": "Why 429?", "findings": ["Plan is Starter.", "Limit is 60."], "next_step": "Get the logs."}
    assert CREATE_ESCALATION_SUMMARY.run(arguments).result["summary"] == (
        "Question\nWhy 429?\n\nVerified findings\n- Plan is Starter.\n- Limit is 60.\n\nNext step\nGet the logs."
    )


@pytest.mark.parametrize(("findings", "listed"), [("One thing.", "- One thing."), ([], "Nothing has been verified.")])
def test_findings_may_be_text_or_absent(findings, listed):
    result = CREATE_ESCALATION_SUMMARY.run({"question": "Why?", "findings": findings}).result
    assert listed in result["summary"]
    assert result["next_step"] == DEFAULT_NEXT_STEP


def test_a_half_answered_message_is_suggested_with_what_was_found():
    situation = Situation(question="A? B?", findings=["A is so. (a.md)"], open_requests=["B?"])
    arguments = CREATE_ESCALATION_SUMMARY.suggest(situation).arguments
    assert arguments["findings"] == ["A is so. (a.md)"]
    assert arguments["next_step"].endswith("B?")


@pytest.mark.parametrize(
    ("question", "suggested"),
    [
        ("Let me talk to a real person.", True),
        ("Please escalate this.", True),
        ("How do I escalate a ticket?", False),
        ("What is the capital of France?", False),
    ],
)
def test_asking_for_a_person_is_suggested_and_a_plain_refusal_is_not(question, suggested):
    situation = Situation(question=question, open_requests=[question])
    assert (CREATE_ESCALATION_SUMMARY.suggest(situation) is not None) is suggested
