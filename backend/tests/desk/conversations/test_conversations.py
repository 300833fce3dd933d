from datetime import timedelta
from email.message import EmailMessage

import pytest

from grounded.core.callers import LOCAL_USER
from grounded.core.errors import NotFoundError
from grounded.verdict.types import Question
from tests.support.accounts import stored_bytes
from tests.support.desk import COVERED, UNCOVERED, open_desk
from tests.support.documents import add


def test_a_conversation_reopens_with_its_answers_and_what_became_of_them(either_desk):
    desk = either_desk
    conversation = desk.start()
    first, second = desk.ask(COVERED, conversation), desk.ask(UNCOVERED, conversation)
    desk.call("PUT", f"turns/{first['turn_id']}/reply", {"text": "Choose Forgot password.", "edited": True})
    desk.call("POST", "handoffs", {"turn_id": second["turn_id"]})

    reopened = desk.call("GET", f"conversations/{conversation}")

    assert (reopened["title"], reopened["verdict"], reopened["reason"]) == (COVERED, "REFUSED", second["reason"])
    assert [turn["answer"] for turn in reopened["turns"]] == [first, second]
    assert [(turn["reply"], turn["handoff_status"]) for turn in reopened["turns"]] == [
        ("Choose Forgot password.", None),
        (None, "open"),
    ]


def test_the_list_is_by_latest_turn_in_pages_and_can_be_searched(either_desk):
    desk = either_desk
    old, middle, new, _unused = (desk.start() for _ in range(4))
    for conversation, question in ((old, "Is ÜBER a partner?"), (middle, "Is uptime 100%?"), (new, UNCOVERED)):
        desk.ask(question, conversation)
    turn_id = desk.ask(COVERED, old)["turn_id"]
    desk.call("PUT", f"turns/{turn_id}/reply", {"text": "Try the Zebra page.", "edited": True})

    first_page = desk.call("GET", "conversations", limit=2)
    last_page = desk.call("GET", "conversations", limit=2, cursor=first_page["next_cursor"])

    assert [item["id"] for item in first_page["items"] + last_page["items"]] == [old, new, middle]
    assert last_page["next_cursor"] is None
    for words, expected in {"partner über": [old], "%": [middle], "zebra": [old], "bitcoin uptime": []}.items():
        assert [item["id"] for item in desk.items("conversations", q=words)] == expected
    assert desk.status_of("GET", "conversations?cursor=99999999999999999999") == 422


def test_erasing_takes_the_text_out_of_every_list_and_off_the_disk(desk, settings):
    conversation, question = desk.start(), "Does xylophonic billing exist?"
    turn = {"turn_id": desk.ask(question, conversation)["turn_id"]}
    desk.call("PUT", f"turns/{turn['turn_id']}/reply", {"text": "Not xylophonic.", "edited": True})
    desk.call("POST", "handoffs", turn)
    desk.call("POST", "marks", {**turn, "question": question, "note": "xylophonic"})
    desk.confirm(question, "seat", **turn)
    assert len(desk.gaps()) == 1
    assert b"xylophon" in stored_bytes(settings.data_dir)

    desk.call("DELETE", f"conversations/{conversation}")

    assert b"xylophon" not in stored_bytes(settings.data_dir)
    assert not any(desk.items(name) for name in ("conversations", "handoffs", "marks", "confirmations", "gaps"))
    assert desk.status_of("POST", "ask", {"question": COVERED, "conversation_id": conversation}) == 404
    assert desk.status_of("DELETE", f"conversations/{conversation}") == 404


def test_a_verdict_that_comes_after_the_erasure_is_not_kept(desk):
    question = Question(text=UNCOVERED, conversation_id=desk.start())
    decision = desk.workspace.decider.decide(question)
    desk.call("DELETE", f"conversations/{question.conversation_id}")

    with pytest.raises(NotFoundError):
        desk.workspace.conversations.keep(question, decision, (), LOCAL_USER)
    assert desk.gaps() == []


def test_retention_keeps_a_conversation_for_as_long_as_its_last_turn(settings, models, desk_clock):
    with open_desk(settings.model_copy(update={"retention_days": 30}), models=models, clock=desk_clock) as desk:
        conversation = desk.start()
        for question in (UNCOVERED, COVERED):
            desk.ask(question, conversation)
            desk_clock.now += timedelta(days=20)

        desk.workspace.erasure.apply_retention()

        turns = desk.call("GET", f"conversations/{conversation}")["turns"]
        assert [turn["answer"]["question"] for turn in turns] == [COVERED]


def test_secrets_are_kept_nowhere_and_addresses_only_in_a_conversation(desk, settings):
    for conversation, address in ((None, "alone@example.com"), (desk.start(), "kept@example.com")):
        answer = desk.ask(f"Why does password=Hunt3rTw0 fail for {address}?", conversation)
        desk.call("POST", "handoffs", {"turn_id": answer["turn_id"]})
        desk.call("PUT", f"turns/{answer['turn_id']}/reply", {"text": "Your password=Hunt3rTw0", "edited": True})

    stored = stored_bytes(settings.data_dir).lower()
    assert b"hunt3rtw0" not in stored
    assert b"alone@" not in stored
    assert b"kept@example.com" in stored
    assert "kept@" not in str(desk.gaps())


def test_the_questions_hash_gives_no_secret_away(desk):
    hashes = {
        desk.ask(f"Why does password={guess} fail?")["provenance"]["question_sha256"] for guess in ("a1b2", "c3d4")
    }

    assert len(hashes) == 1


def test_a_viewer_has_only_their_own_and_an_operator_erases_only_their_own(desk):
    desk.become("root", "admin")
    desk.become("vera", "viewer")
    conversation = desk.start()
    turn_id = desk.ask(COVERED, conversation)["turn_id"]
    path = f"conversations/{conversation}"

    desk.become("victor", "viewer")
    assert desk.items("conversations") == []
    assert desk.status_of("GET", path) == 404
    assert desk.status_of("POST", "ask", {"question": COVERED, "conversation_id": conversation}) == 404
    assert desk.status_of("PUT", f"turns/{turn_id}/reply", {"text": "Mine", "edited": True}) == 404

    desk.become("olga", "operator")
    assert (desk.status_of("GET", path), desk.status_of("DELETE", path)) == (200, 403)

    assert desk.status_of("DELETE", f"conversations/{desk.start()}") == 204

    desk.become("vera", "viewer")
    assert desk.status_of("DELETE", path) == 403
    desk.become("root", "admin")
    assert desk.status_of("DELETE", path) == 204


def test_a_dropped_email_is_asked_as_it_would_be_pasted(desk):
    mail, question = EmailMessage(), "What’s the way to reset my password?"
    mail["From"], mail["Subject"] = "ada@example.com", question
    mail.set_content(f"Hi,\n\n{question}\n\nThanks,\nAda\n", cte="base64")

    text = desk.client.post("/api/tickets", files={"file": ("Ticket.EML", bytes(mail))}).json()["text"]

    assert text.startswith(f"Subject: {question}\n\nHi,")
    assert [(part["question"], part["verdict"]) for part in desk.ask(text)["parts"]] == [(question, "ANSWERED")]
    assert desk.client.post("/api/tickets", files={"file": ("ticket.msg", b"\xd0\xcf")}).status_code == 422


def test_a_corrected_request_replaces_what_was_understood(desk):
    answer = desk.ask("Locked out again!! Ugh.", requests=[COVERED, UNCOVERED])

    assert [(part["question"], part["verdict"]) for part in answer["parts"]] == [
        (COVERED, "ANSWERED"),
        (UNCOVERED, "REFUSED"),
    ]


def test_an_answer_that_quotes_what_looks_private_opens_again_with_its_span(desk):
    text = "# Invoices\n\nTo get a copy of an invoice, write to billing@example.com with password: hunter2hunter2."
    add(desk.workspace, {"invoices.md": text})
    conversation_id = desk.start()
    desk.ask("How do I get a copy of an invoice?", conversation_id)

    [cited] = desk.call("GET", f"conversations/{conversation_id}")["turns"][0]["answer"]["citations"]
    assert (
        cited["quote"] == desk.call("GET", f"documents/{cited['document_id']}")["text"][cited["start"] : cited["end"]]
    )
