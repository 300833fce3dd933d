import json
import re

import anyio
import pytest

from grounded.core.callers import LOCAL_AGENT
from tests.support.desk import COVERED, UNCOVERED
from tests.support.documents import add
from tests.support.solved_tickets import as_csv, export_of, solved_tickets

BITCOIN = "We accept bitcoin on all yearly plans."
FAX = ("Fax", "Do you have a fax machine?", "We do not use fax machines in any of our offices.", "")


def paying(name, question=UNCOVERED):
    reply = f"Hi {name},\n\n{BITCOIN} I've added a $15 credit to your account.\n\nKind regards,\nAda"
    return "Paying", f"Hello,\n\n{question}\n\nThanks,\n{name}", reply, name


def imported(desk, rows):
    reply = desk.client.post("/api/suggestions/import", files={"file": ("solved.csv", as_csv(rows))})
    return reply.json()["files"][0]


def listed(desk, **parameters):
    while (page := desk.call("GET", "suggestions", **parameters))["pending"]:
        pass
    return page["items"]


def test_a_question_asked_many_times_is_one_suggestion_and_answers_once_it_is_accepted(either_desk):
    desk = either_desk
    rows = [FAX, paying("Dana"), paying("Ole"), paying("Mei", "Is bitcoin accepted?")]
    assert imported(desk, rows)["tickets"] == 4

    first, second = listed(desk)

    assert (first["question"], first["answer"], first["count"], second["count"]) == (UNCOVERED, BITCOIN, 3, 1)
    assert desk.ask(UNCOVERED)["verdict"] == "REFUSED"
    page = desk.call("GET", "suggestions", limit=1)
    assert page["items"] + desk.items("suggestions", cursor=page["next_cursor"]) == [first, second]

    saved = desk.call("POST", f"suggestions/{first['id']}/accept")

    assert desk.call("GET", f"documents/{saved['document_id']}")["text"].strip() == f"# {UNCOVERED}\n\n{BITCOIN}"
    assert BITCOIN in desk.ask(UNCOVERED)["draft"]
    assert desk.status_of("POST", f"suggestions/{first['id']}/accept") == 404
    assert (imported(desk, rows)["known"], listed(desk)) == (4, [second])


def test_an_edit_is_saved_word_for_word(desk):
    imported(desk, [paying("Dana")])
    edited = {
        "question": "Can I pay in bitcoin?",
        "answer": "Hello Fresh, like all, may.\nWrite to pay@shop.example.\nBest",
    }

    saved = desk.call("POST", f"suggestions/{listed(desk)[0]['id']}/accept", edited)

    assert desk.call("GET", f"documents/{saved['document_id']}")["text"].strip() == "# {question}\n\n{answer}".format(
        **edited
    )


def test_what_the_documents_answer_is_left_out_until_a_reply_contradicts_them(desk):
    question = "How long does a refund take?"
    imported(desk, [("", question, "Refunds take 5 business days.", ""), ("", "Where is it?", "I've sent it.", "")])
    assert listed(desk) == []
    assert [each["answered_by"]["filename"] for each in listed(desk, status="answered")] == ["refunds.md"]

    imported(desk, [("", question, "A refund takes 10 business days.", "")])

    [conflicting] = listed(desk)
    assert (conflicting["count"], conflicting["conflict"]["said"]) == (2, "A refund takes 10 business days.")
    assert conflicting["conflict"]["documented"]["quote"] == "A refund takes 5 business days."


def test_a_suggestion_follows_the_documents(desk):
    imported(desk, [paying("Dana")])
    listed(desk)

    added = add(desk.workspace, {"paying.md": f"# Paying\n\n{BITCOIN}"})["paying.md"]
    desk.workspace.suggestions.catch_up()
    assert listed(desk) == []

    desk.call("DELETE", f"documents/{added.document_id}")
    desk.workspace.suggestions.catch_up()
    assert len(listed(desk)) == 1


def test_a_dismissed_question_does_not_come_back(desk):
    imported(desk, [paying("Dana")])
    desk.call("POST", f"suggestions/{listed(desk)[0]['id']}/dismiss")

    imported(desk, [paying("Ole", "Can I pay with bitcoin?")])

    assert (listed(desk), [each["count"] for each in listed(desk, status="dismissed")]) == ([], [2])


def test_a_reply_that_an_operator_writes_is_suggested_and_is_erased_with_its_conversation(either_desk):
    desk = either_desk
    conversation = desk.start()
    answer = desk.ask(f"{COVERED} {UNCOVERED}", conversation)
    for own in ("We accept cheques on all yearly plans.", BITCOIN):
        text = answer["draft"].replace("Kind regards", f"{own}\n\nKind regards")
        desk.call("PUT", f"turns/{answer['turn_id']}/reply", {"text": text, "edited": True})
        assert [(each["question"], each["answer"], each["count"]) for each in listed(desk)] == [(UNCOVERED, own, 1)]
    imported(desk, [paying("Dana")])
    assert [(each["origin"], each["count"]) for each in listed(desk)] == [("reply", 2)]

    desk.call("DELETE", f"conversations/{conversation}")

    assert [(each["origin"], each["count"]) for each in listed(desk)] == [("ticket", 1)]


def test_an_operator_reviews_and_only_an_admin_deletes_the_history(desk):
    imported(desk, [paying("Dana")])
    for name, role, statuses in (
        ("root", "admin", None),
        ("vera", "viewer", (403, 403)),
        ("olga", "operator", (200, 403)),
    ):
        desk.become(name, role)
        assert (
            not statuses or (desk.status_of("GET", "suggestions"), desk.status_of("DELETE", "suggestions")) == statuses
        )

    desk.become("root", "admin")
    desk.call("DELETE", "suggestions")

    assert (listed(desk), imported(desk, [paying("Dana")])["tickets"]) == ([], 1)


def test_an_export_without_replies_says_so_and_an_unsolved_ticket_is_passed_over(desk):
    def report(rows, header):
        return desk.client.post("/api/suggestions/import", files={"file": ("a.csv", as_csv(rows, header))}).json()[
            "files"
        ][0]

    assert "JSON export" in report([FAX[:2]], ("Subject", "Description"))["problem"]
    unsolved = report([(*FAX[:3], "Open")], ("Subject", "Description", "Reply", "Status"))
    assert (unsolved["tickets"], unsolved["unanswered"], unsolved["problem"]) == (0, 1, None)


@pytest.mark.parametrize("count", [12, pytest.param(200, marks=[pytest.mark.slow, pytest.mark.timeout(1800)])])
def test_no_planted_detail_reaches_a_document_a_draft_or_an_agent(desk, count):
    tickets = solved_tickets(count, seed=2026)
    desk.client.post("/api/suggestions/import", files={"file": ("solved.csv", export_of(tickets))})

    saved = [desk.call("POST", f"suggestions/{each['id']}/accept") for each in listed(desk, limit=500)]

    documents = [desk.call("GET", f"documents/{each['document_id']}") for each in saved]
    questions = [document["title"] for document in documents]
    drafts = [desk.ask(question)["draft"] for question in questions]
    told = [
        anyio.run(desk.workspace.agents.ask, question, LOCAL_AGENT).model_dump(mode="json") for question in questions
    ]
    published = json.dumps([documents, drafts, told], ensure_ascii=False)
    facts = {ticket.fact for ticket in tickets}
    planted = "|".join(re.escape(detail) for ticket in tickets for detail in ticket.details)
    # Five or six digits also turn up by chance inside a hash or a score.
    assert re.findall(rf"(?<![\da-f])(?<!\d\.)(?:{planted})", published) == []
    assert sum(fact in "".join(drafts) for fact in facts) >= 0.8 * len(facts)
