from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounded.core.resources import EVAL_CASES
from grounded.desk.suggestions.classifiers import TextModels
from grounded.desk.suggestions.general import general_answer
from grounded.desk.suggestions.particulars import Particulars
from grounded.desk.suggestions.types import SolvedTicket

RULE = "Helmets are lent free with every rental."


@pytest.fixture(scope="module")
def text_models(models):
    return TextModels(models.embedder, models.entailment)


def general(reply, models, **fields):
    ticket = SolvedTicket(id="1", created_at=datetime.now(UTC), message="Helmets?", reply=reply, **fields)
    return general_answer(ticket, [], models)


def test_each_thing_that_is_taken_out_is_shown_with_its_reason(text_models):
    pieces = [
        ("Hi Dana,\n\n", "greeting"),
        ("Thanks for getting back to us.", "courtesy"),
        (RULE, None),
        ("I've refunded your last ride.", "case"),
        ("It is under order #48213.", "number"),
        ("Post goes to 12 Larkspur Avenue.", "contact"),
        ("Ottoline can collect it too.", "name"),
        ("\n\nKind regards,\nAda\n\n", "signature"),
        ("On Monday, 5 January 2026 at 09:12, Dana <dana@post.example> wrote:\n", "quoted"),
        ("> Helmets cost 500 euros, right?", "quoted"),
    ]
    reply = pieces[0][0] + " ".join(text for text, _ in pieces[1:7]) + "".join(text for text, _ in pieces[7:])

    found = general(reply, text_models)

    assert found.answer == RULE
    shown = [(piece.text.strip(), piece.removed_as) for piece in found.pieces if piece.text.strip()]
    assert shown == [(text.strip(), reason) for text, reason in pieces]


@pytest.mark.parametrize(
    "reply",
    [
        "To extend a rental:\n\n1. Open the app.\n2. Tap Extend.\n3. Choose the new time.",
        "We ship to Norway with PostNord, and the Harper sofa takes 10 to 14 days.",
        "Error 40112 means that the lock is offline. The limit is 50,000 rides, or 100000 on the Fleet plan.",
        "Riders must be at least 14. Only an Admin can change that.",
        "Students get 20% off. Each referral earns a $10 credit.",
    ],
)
def test_steps_products_codes_and_standing_offers_stay_whole(text_models, reply):
    assert general(reply, text_models).answer == reply


@pytest.mark.parametrize(("kind", "least", "most"), [("case", 0, 0.25), ("general", 0.9, 1)])
def test_the_share_that_is_kept_of_sentences_that_nothing_was_fitted_to(text_models, kind, least, most):
    sentences = (EVAL_CASES / "replies" / f"unseen-{kind}.txt").read_text(encoding="utf-8").splitlines()

    kept = [each for each in sentences if each in general(f"{RULE} {each}", text_models).answer]

    assert least <= len(kept) / len(sentences) <= most, kept


@pytest.mark.parametrize(
    "reply", [f"{RULE[:-1]}, Dana.", *(start + RULE.lower() for start in ("Dana, ", "Hi Dana, ", "Hi Dana — "))]
)
def test_a_sentence_that_only_addresses_the_customer_loses_the_name(text_models, reply):
    assert general(reply, text_models, people=["Dana Whitfield"]).answer == RULE


def test_a_macros_placeholders_become_the_templates_or_are_flagged(text_models):
    contact = "Large groups can book by writing to groups@bikes.example."
    macro = (
        f"Hi {{{{ticket.requester.first_name}}}},\n\n{RULE} Yours is size {{{{ticket.ticket_field_42}}}}. {contact}\n"
        "{% if ticket.vip %}Members ride free. Always.{% endif %}\n\nBest regards,\n{{current_user.name}}"
    )

    found = general(macro, text_models, is_macro=True)

    assert found.answer == f"{RULE} {contact}"
    assert [placeholder.becomes for placeholder in found.placeholders] == ["{name}", None, None, "closing"]


@pytest.mark.parametrize(
    ("question", "impersonal"),
    [
        ("Can I get a refund for order #48213?", "Can I get a refund?"),
        ("I paid $43.20 on Monday. How do I get a receipt?", "How do I get a receipt?"),
        ("Do you deliver to 9 Cnoc Rua, Gort?", "Do you deliver to …?"),
        ("Can Sunniva use my pass?", "Can … use my pass?"),
        ("What does ERR-4012 mean on Android 14?", "What does ERR-4012 mean on Android 14?"),
    ],
)
def test_a_question_loses_its_particulars(text_models, question, impersonal):
    assert Particulars([], text_models).cut_from(question) == impersonal


_BITS = [
    "Hi Dana,",
    "Dana",
    ", ",
    " ",
    "\n",
    "\n\n",
    RULE,
    "Regards,",
    "> ",
    "- ",
    "{{name}}",
    "{{x}}",
    ":",
    "```",
    "!",
]


@given(st.lists(st.sampled_from(_BITS), max_size=12).map("".join), st.booleans())
def test_the_pieces_are_always_the_whole_reply(reply, is_macro):
    pieces = general(reply, TextModels(), people=["Dana"], is_macro=is_macro).pieces

    assert "".join(piece.text for piece in pieces) == reply
