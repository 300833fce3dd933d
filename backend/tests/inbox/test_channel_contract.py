"""What every connected channel does, seen from the operator's side and the customer's."""

from contextlib import contextmanager

import pytest

from tests.support.desk import COVERED, UNCOVERED
from tests.support.inbox import inbox_settings, open_inbox
from tests.support.mail import mail


class ByMail:
    def __init__(self, postbox):
        self.postbox, self.declaration = postbox, postbox.declaration()

    def ask(self, text):
        self.postbox.put(mail(text, subject=text))

    def answer(self, text):
        self.postbox.put(mail(text, In_Reply_To=self.postbox.smtp.received[-1]["Message-ID"]))

    def replies(self):
        return [sent.get_content().replace("\r\n", "\n").strip() for sent in self.postbox.smtp.received]

    def lose_the_acknowledgement(self):
        self.postbox.smtp.faults.append("hang up")
        # As a provider does that files what it sends.
        self.postbox.smtp.on_mail = lambda sent: self.postbox.put(sent, folder="Sent")

    def down(self):
        return self.postbox.smtp.stopped()


class ByZendesk:
    def __init__(self, zendesk):
        self.zendesk, self.declaration = zendesk, zendesk.declaration()

    def ask(self, text):
        self.ticket = self.zendesk.open(text, text)

    def answer(self, text):
        self.zendesk.comment(self.ticket, text)

    def replies(self):
        return [text.replace("\u2060", "") for text in self.zendesk.written(public=True)]

    def lose_the_acknowledgement(self):
        self.zendesk.faults.append("lost reply")

    @contextmanager
    def down(self):
        self.zendesk.down = True
        yield
        self.zendesk.down = False


@pytest.fixture(params=[(ByMail, "postbox"), (ByZendesk, "zendesk")], ids=["mailbox", "zendesk"])
def customer(request):
    return request.param[0](request.getfixturevalue(request.param[1]))


@pytest.fixture
def desk(tmp_path, customer):
    with open_inbox(inbox_settings(tmp_path, customer.declaration)) as desk:
        desk.poll()
        yield desk


def test_a_message_is_drafted_sent_once_and_reopened_by_the_next(desk, customer):
    assert desk.call("POST", "channels/desk/test")["status"] == "ok"
    customer.ask(COVERED)
    [ticket] = desk.poll()
    assert (ticket["status"], ticket["sender"]) == ("open", "dana@customer.example")
    assert ticket["draft"].startswith("Hello Dana,")
    assert customer.replies() == []

    text = "Grüße <b>&amp;</b> {{ticket.id}}\n.\nFrom us"
    ticket = desk.write(ticket, text)
    proposal = desk.send(ticket)

    assert (proposal["status"], proposal["arguments"]["text"], customer.replies()) == ("executed", text, [text])
    assert [desk.status_of_sending(seen) for seen in (ticket, desk.fresh(ticket))] == [409, 409]
    assert [each["status"] for each in desk.poll()] == ["replied"]

    customer.answer(UNCOVERED)
    [reopened] = desk.poll()

    assert (reopened["id"], reopened["status"]) == (ticket["id"], "open")
    assert "Grüße" not in reopened["draft"]
    assert [message["kind"] for message in desk.fresh(ticket)["messages"]] == ["customer", "reply", "customer"]
    assert desk.send(reopened)["status"] == "executed"


def test_nothing_is_skipped_or_taken_twice(desk, customer):
    for number in range(5):
        customer.ask(f"Question {number}?")
    desk.poll()

    assert [ticket["subject"] for ticket in desk.poll()] == [f"Question {number}?" for number in range(5)]


def test_a_reply_waits_for_a_channel_that_is_down(desk, customer):
    customer.ask(COVERED)
    [ticket] = desk.poll()
    with customer.down():
        proposal = desk.send(ticket)
        desk.poll()
        assert proposal["status"] == "approved"
        assert desk.problem()
        assert desk.call("POST", "channels/desk/test")["status"] == "down"

    desk.poll()
    desk.poll()

    assert (customer.replies(), desk.problem()) == ([ticket["draft"]], None)


def test_a_new_message_makes_an_unsent_approval_stale(desk, customer):
    customer.ask(COVERED)
    desk.send(desk.poll()[0])
    customer.answer(UNCOVERED)
    [ticket] = desk.poll()
    with customer.down():
        proposal = desk.send(desk.write(ticket, "We take cards only."))

    customer.answer("And how long does a refund take?")
    [ticket] = desk.poll()

    assert desk.call("GET", f"tools/proposals/{proposal['id']}")["status"] == "stale"
    assert (len(customer.replies()), ticket["status"]) == (1, "open")
    assert "We take cards only." in ticket["draft"]


def test_a_lost_acknowledgement_is_unknown_until_the_message_is_found(desk, customer):
    customer.ask(COVERED)
    [ticket] = desk.poll()
    customer.lose_the_acknowledgement()

    proposal = desk.send(ticket)
    assert (proposal["status"], desk.fresh(ticket)["lane"]) == ("unknown", "person")
    [ticket] = desk.poll()

    assert desk.call("GET", f"tools/proposals/{proposal['id']}")["status"] == "executed"
    assert (len(customer.replies()), ticket["status"], ticket["problem"]) == (1, "replied", None)
