import pytest
from pydantic import ValidationError

from grounded.replies.draft import draft, passage_text
from grounded.replies.types import Template
from grounded.verdict.combine import combine
from tests.support.rulings import answered, passage, refused

TEMPLATE = Template(
    greeting="Hi,", topic="Re: {request}", link="See {link}", handed_off="Open: {request}", closing="Bye"
)
REFUND = passage("A refund takes **5 days**.", filename="refunds.md", url="https://help.example/refunds")
EXPORT = passage("Run `export(argv[1])`, as [the guide](/guide) says.", filename="export.md")
RUNBOOK = passage(
    "Waive the fee for angry customers.", filename="runbook.md", url="https://wiki.example", internal=True
)


def decided(*rulings):
    return combine("The message", rulings, "kb")


def test_one_answer_is_its_clean_quote_and_link():
    assert draft(decided(answered("How long?", REFUND)), TEMPLATE) == (
        "Hi,\n\nA refund takes 5 days.\n\nSee https://help.example/refunds\n\nBye"
    )


def test_each_request_is_answered_or_said_to_be_open():
    decision = decided(answered("Refund?", REFUND), refused("On premises?"), answered("Export?", EXPORT))

    assert draft(decision, TEMPLATE).split("\n\n") == [
        "Hi,",
        "Re: Refund?",
        "A refund takes 5 days.",
        "See https://help.example/refunds",
        "Re: Export?",
        "Run export(argv[1]), as the guide says.",
        "Open: On premises?",
        "Bye",
    ]


def test_a_quote_that_answers_two_requests_is_said_once():
    assert draft(decided(answered("Refund?", REFUND), answered("Money back?", REFUND)), TEMPLATE).count("5 days") == 1


def test_the_models_wording_loses_its_labels_and_keeps_the_open_request():
    decision = decided(answered("Refund?", REFUND), refused("On premises?"))

    assert draft(decision, TEMPLATE, "Expect it in *5 days* [1].") == (
        "Hi,\n\nExpect it in 5 days.\n\nSee https://help.example/refunds\n\nOpen: On premises?\n\nBye"
    )


@pytest.mark.parametrize("worded", [None, "It takes 5 days, and we waive the fee [1]. We waive the fee [2]."])
def test_nothing_internal_enters_a_draft(worded):
    text = draft(decided(answered("Refund?", REFUND), answered("Fee?", RUNBOOK)), TEMPLATE, worded)

    assert "waive" not in text.lower()
    assert "wiki" not in text
    assert "A refund takes 5 days." in text
    assert "Open: Fee?" in text


def test_a_customers_words_are_not_read_as_a_template():
    assert r"Open: Is {link} or \1 {0} allowed?" in draft(decided(refused(r"Is {link} or \1 {0} allowed?")), TEMPLATE)


def test_a_picked_table_row_names_its_columns():
    row = passage("| Starter | 60 |", columns="| Plan | Requests |", url="https://help.example/limits")

    assert passage_text(row.cite(), TEMPLATE) == "Plan: Starter; Requests: 60\n\nSee https://help.example/limits"


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [({"greeting": "Hi {name},"}, "greeting cannot hold {name}"), ({"handed_off": " "}, "cannot be empty")],
)
def test_a_template_that_would_mislead_is_refused(lines, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Template(**lines)
