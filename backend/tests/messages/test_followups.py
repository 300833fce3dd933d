import pytest

from grounded.messages.followups import with_history
from grounded.messages.types import Request
from grounded.verdict.types import Question
from tests.support.documents import add

PASSWORD = "How do I reset my password?"
RATE_LIMIT = "What is the rate limit on Starter?"


@pytest.mark.parametrize(
    "text", ["And where is that?", "Does it expire?", "Which plans include it?", "How do I get one?", "For how long?"]
)
def test_a_follow_up_is_read_with_the_last_turn_that_stood_alone(text):
    earlier = [RATE_LIMIT, PASSWORD, "Is it safe?", "Thanks!"]

    assert with_history(Request(text=text), earlier) == Request(text=text, context=PASSWORD)


@pytest.mark.parametrize(
    "request_",
    [
        Request(text="How long does a refund take?"),
        Request(text="How long does it take to get a refund?"),
        Request(text="Is it possible to pay by invoice?"),
        Request(text="I lost my invoice, can you send it again?"),
        Request(text="Can I delete a project that is locked?"),
        Request(text="Is this product open source?"),
        Request(text="Can you send it again?", context="I lost my invoice."),
    ],
)
def test_a_change_of_subject_inherits_nothing(request_):
    assert with_history(request_, [PASSWORD]) == request_


@pytest.mark.parametrize(
    ("earlier", "fragment", "understood"),
    [
        (RATE_LIMIT, "What about Business?", "What is the rate limit on Business?"),
        ("Is SSO on the starter plan?", "and on the team plan?", "Is SSO on the team plan?"),
        ("What does EMB-2002 mean?", "How about EMB-1001?", "What does EMB-1001 mean?"),
    ],
)
def test_another_name_asks_the_same_question_again(earlier, fragment, understood):
    assert with_history(Request(text=fragment), [earlier]) == Request(text=understood)


@pytest.mark.parametrize(
    ("earlier", "text", "filename"),
    [
        (PASSWORD, "And where is that?", "passwords.md"),
        ("How do I delete a project?", "Who can do that?", "delete-a-project.md"),
        ("What does EMB-2002 mean?", "How do I fix it?", "error-codes.md"),
        (RATE_LIMIT, "What about Business?", "rate-limits.md"),
        (PASSWORD, "What about refunds?", "refund-policy.md"),
        (PASSWORD, "How long does a refund take?", "refund-policy.md"),
        # Each of these would be answered for one half of what it asks.
        ("Do you have an on-premises edition?", "How much does it cost?", None),
        ("Do you ship hardware?", "How long does it take?", None),
        ("How do I reset my router's password?", "And where is that?", None),
        (PASSWORD, "Is it taxable?", None),
        (RATE_LIMIT, "What about Platinum?", None),
    ],
)
def test_a_follow_up_is_answered_only_when_it_and_its_subject_are_covered(sample_workspace, earlier, text, filename):
    decision = sample_workspace.decider.decide(Question(text=text), [earlier])

    assert next((citation.filename for citation in decision.citations), None) == filename


def test_the_conversation_chooses_between_two_documents_that_both_answer(workspace):
    add(
        workspace,
        {
            "boiler.md": "# Boiler\n\nBleed the radiators if the boiler is noisy. Descale the unit every year.",
            "kettle.md": "# Kettle\n\nA kettle that will not boil water has tripped. Descale the unit with vinegar.",
        },
    )
    question = Question(text="How do I descale the unit?")

    for earlier, filename in {"Why is my boiler noisy?": "boiler.md", "My kettle will not boil.": "kettle.md"}.items():
        assert workspace.decider.decide(question, [earlier]).citations[0].filename == filename
