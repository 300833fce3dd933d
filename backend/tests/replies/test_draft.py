import pytest
from pydantic import ValidationError

from grounded.messages.types import Message, Sentence
from grounded.replies.draft import Drafter
from grounded.replies.parts import text_of
from grounded.replies.types import Template
from grounded.verdict.combine import Inputs, combine
from grounded.verdict.types import Question, Reason
from tests.support.rulings import answered, passage, refused

TEMPLATE = Template(
    greeting="Hi,", topic="Re: {request}", link="See {link}", handed_off="Open: {request}", closing="Bye"
)
REFUND = passage("A refund takes **5 days**.", filename="refunds.md", url="https://help.example/refunds")
EXPORT = passage("Run `export(argv[1])`, as [the guide](/guide) says.", filename="export.md")
RUNBOOK = passage(
    "Waive the fee for angry customers.", filename="runbook.md", url="https://wiki.example", internal=True
)


def draft(decision, template, worded=None, **options):
    return text_of(Drafter(template).draft(decision, worded, **options))


def passage_text(citation, template, request=None):
    addresses = {"guides/setup.md": "https://help.example/start"}
    return Drafter(template, addresses.get).answer("answer", [citation], request).text


def with_likely(decision, *citations):
    return decision.model_copy(update={"parts": (decision.parts[0].model_copy(update={"likely": citations}),)})


def decided(*rulings):
    message = Message(text="The message", sentences=(), requests=[each.request for each in rulings], read_by="test")
    return combine(message, rulings, Inputs(Question(text=message.text)))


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


@pytest.mark.parametrize(
    ("sentences", "request_", "topic"),
    [
        (
            ["Refund", "Is it free?", "How long does it take?"],
            "Refund How long does it take?",
            "How long does it take?",
        ),
        (["Two things:", "1. Where is it?"], "Two things: 1. Where is it?", "Where is it?"),
        (["Export", "My export\nis empty,"], "Export My export\nis empty,", "My export is empty"),
        (["Refund?", "How long?"], "Refund? How long does it take by card?", "Refund? How long does it take by card?"),
    ],
)
def test_a_request_is_repeated_without_its_subject_unless_it_was_reworded(sentences, request_, topic):
    text = "\n".join(sentences)
    spans = [Sentence(start=text.index(s), end=text.index(s) + len(s), role="request") for s in sentences]
    decision = decided(answered(request_, REFUND), refused("Else?"))
    decision = decision.model_copy(update={"question": text, "sentences": spans})

    assert f"\nRe: {topic}\n" in draft(decision, TEMPLATE)


def test_a_quote_that_answers_two_requests_is_said_once():
    assert draft(decided(answered("Refund?", REFUND), answered("Money back?", REFUND)), TEMPLATE).count("5 days") == 1


def test_two_answers_from_one_article_link_to_it_once():
    fee = passage("There is no fee.", filename="fees.md", url=REFUND.url)

    assert draft(decided(answered("Refund?", REFUND), answered("Fee?", fee)), TEMPLATE).count("See https") == 1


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
    [({"closing": "Bye {name}"}, "cannot hold {name}"), ({"handed_off": " "}, "cannot be empty")],
)
def test_a_template_that_would_mislead_is_refused(lines, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Template(**lines)


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("1. Open it.\n1. Choose:\n   1. A\n   1. B\n1. Save.", "1. Open it.\n2. Choose:\n   1. A\n   2. B\n3. Save."),
        ("3. Save.\n4. Close.", "3. Save.\n4. Close."),
        ("!!! warning\n\n    This cannot be undone.", "Warning: This cannot be undone."),
        ('!!! note "Paid plans"\n    It needs a seat.', "Paid plans: It needs a seat."),
        (":::tip\nUse the app.\n:::", "Tip: Use the app."),
        ("Q: Is it free?\nA: Yes, it is.", "Yes, it is."),
        ("**A:** Yes, on plan A: the small one.", "Yes, on plan A: the small one."),
        ("```\nA: 1\n!!! x\n```", "A: 1\n!!! x"),
        ("See [the set-up](setup.md#keys).", "See the set-up (https://help.example/start#keys)."),
        ("See [the runbook](../runbook.md).", "See the runbook."),
        ("| Plan | Seats |\n| --- | --- |\n| Starter | 3 |\n| Team | 20 |", "- Plan: Team; Seats: 20"),
        ("| Size | Seats |\n| --- | --- |\n| S | 3 |\n| L | 20 |", "- Size: S; Seats: 3\n- Size: L; Seats: 20"),
    ],
)
def test_a_customer_gets_clean_text(quote, text):
    cited = passage(quote, filename="guides/plans.md", url="https://help.example/guides/plans").cite()

    assert passage_text(cited, Template(link=""), "How many seats has the team plan?") == text


def test_the_greeting_has_the_name_when_it_is_known():
    decision = decided(answered("Refund?", REFUND))

    assert draft(decision, Template(), name="Dana").startswith("Hello Dana,\n")
    assert draft(decision, Template()).startswith("Hello,\n")


def test_by_default_one_holding_line_stands_for_all_and_echoes_nothing():
    _, holding, _ = Drafter(Template()).draft(decided(refused("You idiots lost it?"), refused("On premises?")))

    assert holding.requests == ("You idiots lost it?", "On premises?")
    assert holding.text == Template().handed_off


def test_a_request_to_delete_drafts_the_documented_steps_unless_they_are_internal():
    decision = decided(refused("Delete it", reason=Reason.DESTRUCTIVE_REQUEST))

    kinds = [
        [part.kind for part in Drafter(TEMPLATE).draft(with_likely(decision, steps.cite()))]
        for steps in (EXPORT, RUNBOOK)
    ]

    assert kinds == [["greeting", "likely", "holding", "closing"], ["greeting", "holding", "closing"]]


def test_thanks_gets_no_draft():
    assert draft(decided(refused("Thanks!", reason=Reason.NOTHING_ASKED)), TEMPLATE) == ""
