import pytest

from grounded.knowledge.types import Audience, Source
from tests.support.desk import ARTICLES, COVERED, IN_OTHER_WORDS
from tests.support.documents import add, ask


def test_a_confirmed_question_is_answered_until_the_confirmation_is_withdrawn(either_desk):
    desk = either_desk
    desk.become("root", "admin")
    desk.become("olga", "operator")
    before = desk.ask(IN_OTHER_WORDS)

    confirmation = desk.confirm(IN_OTHER_WORDS, "revoke a seat")
    answer = desk.ask(f"Hello,\n\n{IN_OTHER_WORDS.replace('do I', 'can we')}\n\nThanks")

    assert (before["verdict"], answer["verdict"], answer["reason"]) == ("REFUSED", "ANSWERED", "confirmed")
    assert (answer["parts"][0]["confirmed_by"], answer["citations"][0]["filename"]) == ("olga", "seats.md")
    assert answer["provenance"]["confirmations_sha256"] != before["provenance"]["confirmations_sha256"]
    assert (desk.items("confirmations", author="olga"), desk.items("confirmations", author="root")) == (
        [confirmation],
        [],
    )

    desk.call("DELETE", f"confirmations/{confirmation['id']}")

    after = desk.ask(IN_OTHER_WORDS)
    assert (after["verdict"], after["provenance"]) == ("REFUSED", before["provenance"])
    assert desk.status_of("DELETE", f"confirmations/{confirmation['id']}") == 404


def test_marking_a_confirmed_answer_wrong_withdraws_it_and_the_export_expects_one_verdict(either_desk):
    desk = either_desk
    desk.confirm(IN_OTHER_WORDS, "refund")
    kept = desk.confirm("Do you accept bitcoin?", "refund")
    reworded = IN_OTHER_WORDS.replace("do I", "can we")

    desk.call("POST", "marks", {"turn_id": desk.ask(reworded)["turn_id"], "question": reworded})

    assert (desk.ask(IN_OTHER_WORDS)["verdict"], desk.items("confirmations")) == ("REFUSED", [kept])
    assert desk.sheet("cases").count(b"contractor") == 1
    desk.confirm(reworded, "revoke a seat")
    assert (desk.sheet("cases").count(b"contractor"), b"refuse" in desk.sheet("cases")) == (1, False)


def test_a_rewording_is_answered_and_a_near_miss_is_not(desk):
    desk.confirm(IN_OTHER_WORDS, "revoke a seat")

    assert desk.ask("How do I kick out a contractor who has left?")["reason"] == "confirmed"
    assert desk.ask("How do I pay a contractor who left?")["verdict"] == "REFUSED"


def test_a_confirmation_lapses_when_its_passage_changes_and_not_when_another_does(either_desk):
    desk = either_desk
    desk.confirm(IN_OTHER_WORDS, "revoke a seat")

    add(desk.workspace, {"seats.md": ARTICLES["seats.md"] + "\n\n## Prices\n\nEach costs 5 euros."})
    assert desk.ask(IN_OTHER_WORDS)["reason"] == "confirmed"

    add(desk.workspace, {"seats.md": "# Seats\n\nA seat cannot be revoked."})
    assert desk.ask(IN_OTHER_WORDS)["verdict"] == "REFUSED"
    assert [item["lapsed"] for item in desk.items("confirmations")] == [True]


def test_a_confirmed_internal_passage_never_reaches_customers(desk):
    runbook = {"runbook.md": "# Offboarding\n\nRun the purge script on bastion."}
    add(desk.workspace, runbook, source=Source(kind="uploads", location="internal", internal=True))
    desk.confirm(IN_OTHER_WORDS, "purge script on bastion")

    for_customers = ask(desk.workspace, IN_OTHER_WORDS, audience=Audience.CUSTOMERS)

    assert desk.ask(IN_OTHER_WORDS)["reason"] == "confirmed"
    assert (for_customers.verdict, for_customers.provenance.confirmations_sha256) == ("REFUSED", None)
    assert "bastion" not in for_customers.model_dump_json()


def test_a_confirmed_follow_up_holds_only_after_the_same_question(desk):
    def follow_up_to(question):
        conversation = desk.start()
        desk.ask(question, conversation)
        return desk.ask("Is it reversible?", conversation)

    desk.confirm("Is it reversible?", "revoke a seat", turn_id=follow_up_to(IN_OTHER_WORDS)["turn_id"])

    assert follow_up_to(IN_OTHER_WORDS)["reason"] == "confirmed"
    assert follow_up_to("How do I close our organisation?")["reason"] != "confirmed"


@pytest.mark.parametrize("question", ["And where is that?", "Delete our production project now."])
def test_a_question_without_a_subject_or_a_destructive_one_cannot_be_confirmed(desk, question):
    assert desk.status_of("POST", "confirmations", {"question": question, "chunk_id": desk.find("seat")}) == 422


def test_documents_that_disagree_are_refused_until_a_person_says_which_is_right(either_desk):
    desk, question = either_desk, "How long does a refund take?"
    add(desk.workspace, {"faq.md": "# Billing FAQ\n\nA refund takes 10 business days."})

    answer = desk.ask(question)

    assert (answer["reason"], answer["answer"]) == ("conflicting_sources", None)
    assert {quote["filename"] for quote in answer["conflict"]} == {"faq.md", "refunds.md"}
    assert [(gap["kind"], gap["conflict"]) for gap in desk.gaps()] == [("conflict", answer["conflict"])]

    desk.call("POST", "confirmations", {"question": question, "chunk_id": answer["conflict"][0]["chunk_id"]})
    assert desk.ask(question)["reason"] == "confirmed"


def test_a_request_has_one_mark_which_can_be_withdrawn(either_desk):
    desk = either_desk
    wrong = {"turn_id": desk.ask(COVERED)["turn_id"], "question": COVERED}
    desk.call("POST", "marks", wrong)

    mark = desk.call("POST", "marks", {**wrong, "right_chunk_id": desk.find("revoke a seat")})

    assert (desk.items("marks"), mark["right_filename"]) == ([mark], "seats.md")
    desk.call("DELETE", f"marks/{mark['id']}")
    assert desk.items("marks") == []
