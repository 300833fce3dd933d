"""Whole decisions with the shipped models: follow-ups, likely answers, and faults that were met in use."""

from dataclasses import replace

import anyio
import pytest

from grounded.app.wiring import open_workspace
from grounded.core.callers import LOCAL_USER
from grounded.desk.gaps.refusals import refusals_in
from grounded.evaluation.calibration import write_gates
from grounded.knowledge import Audience
from grounded.verdict import Gates
from grounded.verdict.types import Precedent, Question, Reason, Verdict
from tests.support.documents import add, ask
from tests.support.settings import settings_in

PASSWORD = "How do I reset my password?"
RATE_LIMIT = "What is the rate limit on Starter?"

ARTICLES = {
    "arrival.md": "# Arriving\n\nCheck-in opens at 3 pm. Leave your bags at reception if you are early.",
    "norway.md": "# Do you ship to Norway?\n\nYes, we ship to Norway.",
    "cancel.md": "# Cancel your subscription\n\n1. Open Account.\n2. Choose Subscription.\n3. Select Cancel.",
    "customers.csv": "Name,Type,Email,Phone\n"
    + "".join(
        f"{name},wholesale,{name.lower()}@example.org,555-010{n}\n" for n, name in enumerate(["Ada", "Bo", "Cy"])
    ),
    "sign-in.md": "# First sign-in\n\nThe default credentials are the user name admin and the password on the label.",
    "timeout.md": "# Session timeout\n\nHow many seconds a session lasts. Defaults to 3600.",
    "locked.md": "# Troubleshooting\n\n## Database is locked\n\nStop the second worker, then start the service again.",
    "files.md": "# File types\n\nPDFs are always read. With the optional add-on enabled, Word files are supported.",
    "model-3.md": "# Model 3\n\nThe setup instructions for the Model 3 are printed inside the lid of its box.",
    "reset.md": "# Reset your password\n\nChoose Forgot password on the sign-in page, and follow the link we send.",
}


@pytest.fixture(scope="module")
def desk(tmp_path_factory, models):
    with open_workspace(settings_in(tmp_path_factory.mktemp("desk")), models=models) as workspace:
        add(workspace, ARTICLES)
        yield workspace


def quoted(decision):
    return " ".join(citation.quote for citation in decision.citations)


@pytest.mark.parametrize(
    ("message", "quote"),
    [
        ("When is check-in?", "3 pm"),
        ("Subject: Default credentials\n\nJust installed it. What are the default ones?", "user name admin"),
        ("On start I get 'Database is locked'. Looked everywhere, no luck.", "Stop the second worker"),
        ("Are Word files supported?", "With the optional add-on enabled"),
        ("Where are the setup instructions for the Model 3?", "inside the lid"),
    ],
)
def test_what_the_documents_say_is_answered(desk, message, quote):
    answer = ask(desk, message)
    assert answer.verdict is Verdict.ANSWERED
    assert quote in quoted(answer)
    assert "3600" not in quoted(answer)


@pytest.mark.parametrize(
    "message",
    [
        "Do you ship to Denmark?",
        "How do I pause my subscription?",
        "How do I reach the wholesale team?",
        "I used Forgot password twice and the link never comes. Is there another way to reset it?",
    ],
)
def test_the_article_next_door_is_no_answer(desk, message):
    assert ask(desk, message).citations == ()


@pytest.mark.parametrize(
    ("tried", "is_offered"),
    [("stopped the second worker and started the service again", False), ("rebooted the laptop", True)],
)
def test_what_was_already_tried_is_not_offered_again(desk, tried, is_offered):
    answer = ask(desk, f"How do I fix 'Database is locked'? I have already {tried}.")
    assert bool(answer.citations or answer.parts[0].likely) is is_offered
    assert ("already tried" in answer.because) is not is_offered


def test_a_message_that_may_ask_nothing_is_answered_only_once_an_operator_makes_it_a_request(desk):
    away = "Subject: Re: When is check-in?\n\nI am out of the office until Monday with limited access to email."
    assert ask(desk, away).citations == ()
    assert "3 pm" in quoted(ask(desk, away, requests=["When is check-in?"]))


def test_the_reader_counts_for_more_on_a_request_with_a_long_story(desk):
    story = (
        "We have booked the double room for Friday and are driving up from the coast with two children and a dog. "
        "We plan to leave early, stop for lunch on the way and visit the castle if there is time. "
        "The children usually need a rest in the afternoon, so we want to plan around that. "
    )
    short, long = (ask(desk, f"{before}When is check-in?").provenance for before in ("", story))
    assert (short.signals[0]["reader_on_long"], long.signals[0]["reader_on_long"]) == (0, long.signals[0]["reader"])
    assert long.thresholds["weight.reader_on_long"] > 0


def test_a_fault_with_a_button_is_no_order(desk):
    assert ask(desk, "Cancel button is missing from my billing page").reason is not Reason.DESTRUCTIVE_REQUEST


def test_a_complaint_beside_a_question_is_handed_off(desk):
    answer = ask(desk, "When is check-in? Also my card was charged twice.")
    assert [part.verdict for part in answer.parts] == [Verdict.ANSWERED, Verdict.REFUSED]
    assert "charged twice" in answer.handoff


def test_thanks_needs_no_person_and_leaves_no_gap(workspace):
    add(workspace, {"reset.md": ARTICLES["reset.md"]})
    answer = ask(workspace, f"Subject: Re: {PASSWORD}\n\nThank you, I am back in.")
    assert (answer.verdict, answer.reason) == (Verdict.REFUSED, Reason.NOTHING_ASKED)
    assert (answer.handoff, answer.escalation_recommended, answer.proposals, answer.draft) == (None, False, (), "")
    assert refusals_in(answer, "turn", Audience.TEAM) == []


def test_an_order_is_refused_with_its_steps_as_a_likely_answer(desk):
    answer = ask(desk, "Please cancel my subscription today.")
    assert (answer.reason, answer.citations) == (Reason.DESTRUCTIVE_REQUEST, ())
    assert "3. Select Cancel." in answer.parts[0].likely[0].quote


def test_what_a_stricter_gate_refuses_is_offered_as_likely_but_not_to_agents(settings, models, tmp_path):
    shipped = Gates().for_models({role: getattr(models, role).name for role in ("embedder", "reranker", "reader")})
    write_gates([shipped.model_copy(update={"thresholds": dict.fromkeys(shipped.thresholds, 1)})], tmp_path / "shut")
    with open_workspace(
        settings.model_copy(update={"calibration_file": tmp_path / "shut"}), models=models
    ) as workspace:
        add(workspace, {"arrival.md": ARTICLES["arrival.md"]})
        answer = ask(workspace, "When does check-in open?")
        for_agent = anyio.run(workspace.agents.ask, "When does check-in open?", LOCAL_USER)
    assert (answer.verdict, answer.citations, answer.answer) == (Verdict.REFUSED, (), None)
    assert "3 pm" in answer.parts[0].likely[0].quote
    assert "likely" not in for_agent.model_dump()["parts"][0]


def test_a_confirmation_does_not_answer_the_same_words_about_another_code(workspace):
    add(workspace, {"codes.md": "# ERR-4012\n\nERR-4012 means that the key has expired. Make a new key."})
    asked = "How do I fix this error?"
    chunk_id = ask(workspace, "What does ERR-4012 mean?").retrieved[0].chunk_id
    decider = replace(workspace.decider, precedents=lambda _: [Precedent(asked, chunk_id, "ada")])
    assert decider.decide(Question(text=asked)).reason is Reason.CONFIRMED
    assert decider.decide(Question(text=f"The log shows ERR-7710. {asked}")).reason is Reason.UNKNOWN_IDENTIFIER


def test_sentences_point_into_the_masked_message(desk):
    answer = ask(desk, "My password is Tr0ub4dor&3xyz. When is check-in?")
    assert "Tr0ub4dor" not in answer.masked_question
    assert answer.masked_question[answer.sentences[-1].start : answer.sentences[-1].end] == "When is check-in?"


def test_every_input_shows_in_the_provenance(desk):
    plain = Question(text="When is check-in?")
    changes = [{"requests": ("Where is reception?",)}, {"audience": Audience.CUSTOMERS}, {"strictness": "strict"}]
    decisions = [desk.decider.decide(plain.model_copy(update=change)) for change in [{}, {"rerank": False}, *changes]]
    decisions += [desk.decider.decide(plain, [earlier]) for earlier in (PASSWORD, RATE_LIMIT)]
    inputs = {decision.provenance.model_dump_json(exclude={"signals"}) for decision in decisions}
    assert len(inputs) == len(decisions)


@pytest.mark.xfail(strict=True, reason="The reader finds no answer, so it is handed off. See the model card.")
def test_a_refund_comes_with_its_rule_and_its_steps(sample_workspace):
    quotes = quoted(sample_workspace.decider.decide(Question(text="How do I get a refund for this month?")))
    assert "14 days" in quotes
    assert "Request refund" in quotes


@pytest.mark.parametrize(
    ("earlier", "text", "quote"),
    [
        ("Do you accept PayPal?", "What about bank transfer?", "bank transfer"),
        ("How do I install the Python SDK?", "What about JavaScript?", "npm install"),
        ("What does EMB-2002 mean?", "How do I fix it?", "send fewer breadcrumbs"),
    ],
)
def test_a_follow_up_is_answered_for_what_is_new_in_it(sample_workspace, earlier, text, quote):
    decision = sample_workspace.decider.decide(Question(text=text), [earlier])
    assert decision.parts[0].question == text
    assert quote in quoted(decision).casefold()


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
        ("How do I delete a printer?", "Who can do that?", None),
        ("How long is the free trial?", "Why?", None),
        ("How long does a refund take?", "Who does it?", None),
        (PASSWORD, "Is it taxable?", None),
        ("What does EMB-2002 mean?", "Will you compensate us for it?", None),
        (RATE_LIMIT, "What about Platinum?", None),
    ],
)
def test_a_follow_up_is_answered_only_when_it_and_its_subject_are_covered(sample_workspace, earlier, text, filename):
    decision = sample_workspace.decider.decide(Question(text=text), [earlier])

    assert next((citation.filename for citation in decision.citations), None) == filename


APPLIANCES = {
    "boiler.md": "# Boiler\n\nBleed the radiators if the boiler is noisy. Descale the unit with citric acid.",
    "kettle.md": "# Kettle\n\nA kettle that will not boil water has tripped. Descale the unit with vinegar.",
}
NOISY_BOILER, COLD_KETTLE = "Why is my boiler noisy?", "My kettle will not boil."


def test_the_conversation_chooses_between_two_documents_that_both_answer(workspace):
    add(workspace, APPLIANCES)
    question = Question(text="How do I descale the unit?")

    for earlier, filename in {NOISY_BOILER: "boiler.md", COLD_KETTLE: "kettle.md"}.items():
        assert workspace.decider.decide(question, [earlier]).citations[0].filename == filename


def test_what_was_tried_is_compared_with_the_document_that_the_conversation_chose(workspace):
    add(workspace, APPLIANCES)
    text = "How do I descale the unit? I tried to descale the unit with vinegar, with no luck."
    question = Question(text=text, strictness="lenient")

    boiler, kettle = (workspace.decider.decide(question, [earlier]) for earlier in (NOISY_BOILER, COLD_KETTLE))

    assert "citric acid" in quoted(boiler)
    assert "already tried what “Kettle” says" in kettle.because
