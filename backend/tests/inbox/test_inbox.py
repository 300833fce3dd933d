from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier, Event

import anyio
import pytest

from grounded.core.callers import SYSTEM
from grounded.core.english.names import first_name
from grounded.core.errors import InvalidInputError
from grounded.inbox.channels.specs import read_specs
from grounded.inbox.samples import sample_tickets
from grounded.platform import queue
from grounded.verdict.types import Reason
from tests.support.accounts import stored_bytes
from tests.support.desk import COVERED, UNCOVERED
from tests.support.inbox import inbox_settings, open_inbox
from tests.support.mail import mail

REFUND = "How long does a refund take?"
POST_ONLY = '[desk]\nkind = "mailbox"\naddress = "help@example.com"\nsmtp_url = "smtp://127.0.0.1:{port}"\n'


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, tmp_path, smtp):
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    return inbox_settings(tmp_path, POST_ONLY.format(port=smtp.port), database_url=url)


@pytest.fixture
def desk(settings, desk_clock):
    with open_inbox(settings, clock=desk_clock) as desk:
        yield desk


def test_tickets_are_stored_once_and_listed_by_lane_and_assignee_oldest_first(desk, desk_clock):
    first, uncovered = desk.post(COVERED, "<1@a>"), desk.post(UNCOVERED, "2")
    desk_clock.now += timedelta(minutes=1)
    last = desk.post(REFUND, "3")
    assert desk.post("Something else", "1@a")["id"] == first["id"]

    def listed(**filters):
        return [ticket["id"] for ticket in desk.items("inbox", **filters)]

    cursor = desk.call("GET", "inbox", limit=1)["next_cursor"]
    assert listed(cursor=cursor) == [uncovered["id"], last["id"]]
    assert listed(status="open", lane="ready") == [first["id"], last["id"]]
    desk.call("PATCH", f"inbox/{first['id']}", {"assignee": "(local)"})
    desk.call("PATCH", f"inbox/{last['id']}", {"status": "closed", "version": last["version"]})
    assert (listed(assignee="(local)"), listed(unassigned=True, status="open")) == ([first["id"]], [uncovered["id"]])
    assert desk.call("GET", "counts")["lanes"] == {"ready": 1, "look": 0, "person": 1, "nothing": 0}
    assert desk.call("GET", "counts", unassigned=True)["lanes"]["ready"] == 0
    assert desk.items("inbox", lane="person")[0]["preview"] == UNCOVERED
    assert desk.status_of("PATCH", f"inbox/{first['id']}", {"assignee": "nobody"}) == 422
    assert desk.status_of("GET", "inbox/unknown") == 404


def test_a_second_message_joins_the_unsent_draft_and_outdates_what_was_seen(desk):
    ticket = desk.post(COVERED)
    seen = desk.write(ticket, ticket["draft"].replace("Kind regards", "Sorry for the wait.\n\nKind regards"))
    assert desk.status_of("PUT", f"inbox/{ticket['id']}/draft", {"text": "Mine", "version": ticket["version"]}) == 409

    draft = desk.post(REFUND, "2", in_reply_to="1")["draft"]

    assert all(text in draft for text in ("Hello Dana,", "Forgot password", "Sorry for the wait.", "5 business days"))
    assert desk.status_of_sending(seen) == 409
    assert desk.status_of("PATCH", f"inbox/{ticket['id']}", {"status": "closed", "version": seen["version"]}) == 409


def test_drafting_waits_while_a_person_waits_for_a_question(tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "LONGEST_DRAFTING_PAUSE_SECONDS", 300)
    monkeypatch.setattr(queue, "LONGEST_PAUSE_SECONDS", 0)
    answered = Event()

    async def status_meanwhile():
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(desk.workspace.queue.run, answered.wait)
            await anyio.wait_all_tasks_blocked()
            tasks.start_soon(desk.workspace.drafting.catch_up, "one")
            try:
                await anyio.sleep(0.5)
                return desk.fresh(ticket)["status"]
            finally:
                answered.set()

    with open_inbox(inbox_settings(tmp_path, "")) as desk:
        ticket = desk.call("POST", "inbox", {"external_id": "1", "sender": "dana@customer.example", "body": COVERED})

        assert (anyio.run(status_meanwhile), desk.fresh(ticket)["status"]) == ("preparing", "open")


def test_twenty_approvals_on_two_servers_send_one_mail(desk, settings, smtp):
    ticket, together = desk.post(COVERED), Barrier(20)

    def approve(server):
        together.wait()
        return server.status_of_sending(ticket)

    with open_inbox(settings) as other, ThreadPoolExecutor(20) as pool:
        statuses = sorted(pool.map(approve, [desk, other] * 10))

    assert (statuses, len(smtp.received)) == ([200] + [409] * 19, 1)


def test_a_draft_is_checked_again_when_it_is_sent(desk, smtp):
    ticket = desk.post(REFUND)
    desk.workspace.library.delete(desk.workspace.library.document("refunds.md").id, SYSTEM)

    assert "5 business days" not in desk.items("inbox")[0]["draft"]
    assert (desk.status_of_sending(ticket), smtp.received) == (409, [])
    assert "5 business days" not in desk.send(desk.fresh(ticket))["arguments"]["text"]


def test_a_ticket_leaves_its_list_when_its_draft_comes_to_need_more(desk):
    withdrawn, corrected = desk.post(REFUND, "1"), desk.post("Thanks, that worked!", "2")
    assert (withdrawn["lane"], corrected["lane"]) == ("ready", "nothing")

    desk.workspace.library.delete(desk.workspace.library.document("refunds.md").id, SYSTEM)
    desk.ask("Thanks, that worked!", corrected["conversation_id"], requests=[COVERED])

    assert (desk.fresh(withdrawn)["lane"], desk.fresh(corrected)["lane"]) == ("look", "ready")


def test_only_a_ticket_that_asks_for_a_person_proposes_a_summary_and_it_needs_one(tmp_path):
    with open_inbox(inbox_settings(tmp_path, "")) as desk:
        wants_a_person = desk.post("I want to speak to a manager.", "1")
        desk.rule({COVERED: {}, UNCOVERED: {}})
        partly = desk.post("Anything.", "2")

        assert "Forgot password" in partly["draft"]
        assert (wants_a_person["lane"], partly["lane"]) == ("person", "look")
        assert [each["conversation_id"] for each in desk.items("tools/proposals")] == [wants_a_person["id"]]


def test_a_reply_that_promises_a_later_answer_leaves_one_hand_off(desk):
    desk.send(desk.post(COVERED, "1"))
    assert desk.items("handoffs") == []

    ticket = desk.post(UNCOVERED, "2")
    desk.send(ticket)
    desk.send(desk.write(desk.fresh(ticket), f"{ticket['draft']}\n\nPS: Thank you for waiting."))

    [handoff] = desk.items("handoffs")
    assert desk.call("GET", f"handoffs/{handoff['id']}")["note"].startswith(f"Promised: an answer to “{UNCOVERED}”")


def test_the_steps_for_a_destructive_request_are_drafted_and_sent_only_once_accepted(tmp_path):
    with open_inbox(inbox_settings(tmp_path, "")) as desk:
        steps = desk.workspace.index.chunk(desk.find("seat")).cite()
        desk.rule({UNCOVERED: {"reason": Reason.DESTRUCTIVE_REQUEST, "likely": (steps,)}})
        refused, accepted = desk.post("Anything.", "1"), desk.post("Anything.", "2")
        assert ("revoke a seat" in refused["draft"], desk.status_of_sending(refused)) == (True, 409)

        for ticket, action in ((refused, "remove_likely"), (accepted, "accept_likely")):
            change = {"change": {"action": action}, "version": ticket["version"]}
            desk.call("POST", f"drafts/{ticket['id']}/changes", change)

        sent = [desk.send(desk.fresh(ticket))["arguments"]["text"] for ticket in (refused, accepted)]
        assert ["revoke a seat" in text for text in sent] == [False, True]
        assert ["checking with a colleague" in text for text in sent] == [True, False]


def test_only_an_operator_works_tickets_and_nobody_proposes_a_reply(tmp_path, smtp):
    with open_inbox(inbox_settings(tmp_path, POST_ONLY.format(port=smtp.port))) as desk:
        ticket = desk.post(COVERED)
        assert (
            desk.status_of("POST", "tools/propose", {"tool_name": "send_reply", "arguments": {}, "reason": ""}) == 422
        )
        assert (
            desk.status_of("POST", "inbox", {"external_id": "2", "sender": "a@b.c\nBcc: d@e.f", "body": "Hm?"}) == 422
        )
        assert desk.status_of_sending(desk.write(ticket, " ")) == 422
        desk.become("root", "admin")
        desk.become("vera", "viewer")

        assert (desk.status_of_sending(ticket), desk.status_of("GET", f"drafts/{ticket['id']}")) == (403, 404)


def test_a_sample_tickets_reply_is_rehearsed(tmp_path, desk_clock):
    with open_inbox(inbox_settings(tmp_path, "")) as desk:
        for _ in range(2):
            desk.workspace.inbox.arrivals.take("samples", sample_tickets(desk_clock()), SYSTEM)
        tickets = desk.draft()

        assert (len(tickets), desk.send(tickets[0])["status"]) == (5, "rehearsed")


@pytest.mark.parametrize("by", ["erasure", "retention"])
def test_a_ticket_is_erased_with_its_attachments(tmp_path, postbox, desk_clock, by):
    asked = mail("Where is zebraword?", "zebraword", sender="zebraword@customer.example")
    asked.add_attachment(b"zebraword", "application", "pdf", filename="zebraword.pdf")
    postbox.put(asked)
    settings = inbox_settings(tmp_path, postbox.declaration("since = 2020-01-01"), retention_days=30)
    with open_inbox(settings, clock=desk_clock) as desk:
        desk.send(desk.write(ticket := desk.poll()[0], "It is at zebraword."))
        assert b"zebraword" in stored_bytes(settings.data_dir)

        if by == "erasure":
            desk.call("DELETE", f"conversations/{ticket['conversation_id']}")
        desk_clock.now += timedelta(days=31 if by == "retention" else 0)
        desk.workspace.erasure.apply_retention()

        assert desk.items("inbox") == []
        assert b"zebraword" not in stored_bytes(settings.data_dir)


@pytest.mark.parametrize(
    ("display", "name"),
    [
        ("Dana Whitfield", "Dana"),
        ("WHITFIELD, DANA", "Dana"),
        ("Dr. Ray", ""),
        ("Accounts Payable", ""),
        ("Acme Ltd", ""),
        ("d@x.example", ""),
        ("J. Doe", ""),
        ("", ""),
    ],
)
def test_only_a_plain_first_name_is_used(display, name):
    assert first_name(display) == name


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('password = "${MAIL_PASSWORD}"', "Set MAIL_PASSWORD"),
        ('pasword = "x"', "pasword"),
        ('workspace = "acme"', "no workspace called acme"),
        ('imap_url = "imaps://me:hunter2@127.0.0.1"', "cannot hold a password"),
    ],
)
def test_a_wrong_channels_file_is_explained(tmp_path, line, cause):
    with pytest.raises(InvalidInputError, match=cause) as refusal:
        read_specs(inbox_settings(tmp_path, POST_ONLY.format(port=25) + line).channels_file, {}, ["default"])
    assert "hunter2" not in str(refusal.value)
