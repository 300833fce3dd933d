from grounded.knowledge.types import Source
from tests.support.desk import UNCOVERED
from tests.support.documents import add

REFUND = "How long does a refund take?"
WRITTEN = {
    "question": UNCOVERED,
    "reply": "Hi Luca,\n\nWe accept bitcoin for yearly plans. I have told luca@example.com.\n\nBest,\nAda",
}


def test_the_draft_follows_the_teams_template(either_desk):
    desk = either_desk
    desk.call("PUT", "template", {"greeting": "Ahoy!", "link": "Read {link}", "closing": ""})

    assert desk.call("GET", "template")["greeting"] == "Ahoy!"
    assert desk.ask(REFUND)["draft"] == "Ahoy!\n\nA refund takes 5 business days.\n\nRead https://help.example/refunds"


def test_a_passage_goes_into_a_reply_with_its_link(desk):
    text = desk.call("GET", f"passages/{desk.find('refund')}/reply")["text"]

    assert text == "A refund takes 5 business days.\n\nMore on this: https://help.example/refunds"
    assert desk.status_of("GET", "passages/gone/reply") == 404


def test_an_internal_document_answers_the_operator_and_stays_out_of_the_reply(desk):
    runbook = {"runbook.md": "# Goodwill credit\n\nThe largest goodwill credit is 200 euros."}
    add(desk.workspace, runbook, source=Source(kind="uploads", location="internal", internal=True))

    answer = desk.ask("What is the largest goodwill credit?")

    assert (answer["verdict"], answer["citations"][0]["internal"]) == ("ANSWERED", True)
    assert "200" not in answer["draft"]
    assert desk.status_of("GET", f"passages/{answer['citations'][0]['chunk_id']}/reply") == 409


def test_a_saved_answer_is_what_the_preview_showed_and_answers_next_time(either_desk):
    desk = either_desk
    preview = desk.call("POST", "saved-answers/preview", WRITTEN)
    assert preview["reply"].startswith("We accept bitcoin")
    assert not any(name in preview["reply"].lower() for name in ("luca", "ada"))
    assert desk.ask(UNCOVERED)["verdict"] == "REFUSED"

    saved = desk.call("POST", "saved-answers", WRITTEN)

    assert (
        desk.call("GET", f"documents/{saved['document_id']}")["text"].strip() == f"# {UNCOVERED}\n\n{preview['reply']}"
    )
    assert desk.ask(UNCOVERED)["citations"][0]["document_id"] == saved["document_id"]
    assert desk.call("POST", "saved-answers", {**WRITTEN, "reply": "We no longer do."})["status"] == "updated"


def test_a_corrected_preview_is_saved_word_for_word_unless_it_holds_a_secret(desk):
    corrected = {
        **WRITTEN,
        "reply": "Hello Fresh, Gousto and others: write to pay@shop.example or call +44 20 7946 0958.",
    }

    saved = desk.call("POST", "saved-answers", corrected, as_shown=True)

    assert desk.call("GET", f"documents/{saved['document_id']}")["text"].strip().endswith(f"\n{corrected['reply']}")
    assert desk.status_of("POST", "saved-answers?as_shown=true", {**WRITTEN, "reply": "Password: hunter2!x"}) == 422


def test_a_draft_that_answers_nothing_cannot_be_saved(desk):
    assert desk.status_of("POST", "saved-answers", {**WRITTEN, "reply": desk.ask(UNCOVERED)["draft"]}) == 422


def test_an_operator_saves_answers_and_only_an_admin_changes_the_template(desk):
    desk.become("root", "admin")
    desk.become("vera", "viewer")
    assert desk.status_of("POST", "saved-answers", WRITTEN) == 403

    desk.become("olga", "operator")
    assert desk.status_of("POST", "saved-answers", WRITTEN) == 200
    assert desk.status_of("PUT", "template", {}) == 403
