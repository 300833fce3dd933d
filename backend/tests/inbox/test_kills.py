import random
import signal
import threading
import time
from collections import Counter
from contextlib import suppress

import httpx
import pytest

from tests.support.inbox import inbox_settings
from tests.support.mail import mail
from tests.support.server import Server
from tests.support.services import wait_until

KILLS, MAILS = 50, 500
PATIENCE = 900


def all_tickets(client, cursor=None):
    page = client.get("/api/inbox", params={"limit": 500} | ({"cursor": cursor} if cursor else {})).json()
    return page["items"] + (all_tickets(client, page["next_cursor"]) if page["next_cursor"] else [])


@pytest.mark.slow
@pytest.mark.timeout(7200)
def test_kills_lose_no_ticket_duplicate_none_and_send_none_twice(tmp_path, postbox):
    declaration = postbox.declaration("since = 2020-01-01\npoll_seconds = 0.5")
    settings = inbox_settings(tmp_path, declaration, requests_per_minute=100_000)
    mails = [mail(f"Where is parcel {number}?", f"parcel-{number:03}") for number in range(MAILS)]
    chance, finished = random.Random(14), threading.Event()

    def operate(client):
        """A reply whose outcome is unknown is left alone: sending it again would be a second approval."""
        while not finished.wait(0.3):
            with suppress(httpx.TransportError):
                for ticket in client.get("/api/inbox", params={"status": "open", "limit": 100}).json()["items"]:
                    if not ticket["problem"]:
                        client.post(f"/api/inbox/{ticket['id']}/send", json={"version": ticket["version"]})

    def while_mail_arrives(server, arriving, _):
        words = {"q": chance.choice(arriving[:5])["Subject"]}
        wait_until(lambda: server.client.get("/api/inbox", params=words).json()["items"], "a ticket", PATIENCE)

    def while_replies_go_out(_server, _arriving, sent):
        wait_until(lambda: len(postbox.smtp.received) >= sent, "a reply", PATIENCE)
        time.sleep(chance.uniform(0, 0.3))

    def before_the_acknowledgement(server, _, sent):
        postbox.smtp.on_mail = lambda _: len(postbox.smtp.received) >= sent and server.process.kill()
        wait_until(lambda: server.process.poll() is not None, "a reply", PATIENCE)
        postbox.smtp.on_mail = lambda _: None

    cuts = (while_mail_arrives, while_replies_go_out, before_the_acknowledgement)
    with Server(settings) as server:
        operator = threading.Thread(target=operate, args=(server.client,), daemon=True)
        operator.start()
        for kill in range(KILLS):
            arriving = mails[kill::KILLS]
            postbox.put(*arriving)
            cuts[kill % len(cuts)](server, arriving, max(len(postbox.smtp.received) + 1, 9 * kill))
            server.stop(signal.SIGKILL)
            server.start()
        wait_until(
            lambda: sum(t["status"] == "replied" or bool(t["problem"]) for t in all_tickets(server.client)) >= MAILS,
            "all",
            PATIENCE,
        )
        wait_until(lambda: not server.client.get("/api/tools/proposals?status=approved").json()["items"], "the outbox")
        finished.set()
        operator.join()
        tickets = all_tickets(server.client)
        proposals = [server.client.get(f"/api/inbox/{ticket['id']}").json()["messages"][1:] for ticket in tickets]

    assert sorted(ticket["external_id"] for ticket in tickets) == sorted(each["Message-ID"] for each in mails)
    answered = Counter(sent["In-Reply-To"] for sent in postbox.smtp.received)
    assert set(answered.values()) == {1}
    outcomes = {ticket["external_id"]: reply["delivery"] for ticket, [reply] in zip(tickets, proposals, strict=True)}
    assert all(outcome in ("running", "unknown") for asked, outcome in outcomes.items() if asked not in answered)
    print(f"{len(answered)} of {MAILS} replies arrived; outcomes: {Counter(outcomes.values())}")
