import sys
import time
from datetime import UTC, datetime, timedelta

import pytest

from grounded.core.callers import SYSTEM
from grounded.inbox.outbox.outbox import DELIVERY_TIME
from tests.support.desk import COVERED, UNCOVERED
from tests.support.files import lines, picture_of, saved
from tests.support.inbox import inbox_settings, open_inbox
from tests.support.mail import ADDRESS, PASSWORD, Postbox, Smtp, mail
from tests.support.server import grounded
from tests.support.shop import Shop

BOUNCE = """From: MAILER-DAEMON@example.com
Message-ID: <{action}@example.com>
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

It did not arrive.
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; example.com

Action: {action}
Status: 5.1.1
Diagnostic-Code: smtp; 550 No such user

--b
Content-Type: text/rfc822-headers

Message-ID: {original}

--b--
"""


def test_a_reply_stays_in_the_thread_and_is_filed_and_reading_changes_no_flag(mail_desk, postbox):
    asked = mail(COVERED, "Café", sender=f"Web form <{ADDRESS}>", Reply_To="Lee <lee@customer.example>")
    postbox.put(asked)

    mail_desk.send(mail_desk.poll()[0])

    [sent] = postbox.smtp.received
    assert (sent.recipients, sent["Subject"]) == (["lee@customer.example"], "Re: Café")
    assert sent["In-Reply-To"] == sent["References"] == asked["Message-ID"]
    assert sent["Message-ID"].encode() in postbox.fetch("Sent", "BODY.PEEK[]")[0][1]
    assert postbox.fetch("INBOX", "FLAGS") == [rb"1 (FLAGS (\Recent))"]


@pytest.mark.parametrize(("since", "subjects"), [("", ["New"]), ("since = 2020-01-01", ["Old", "New"])])
def test_a_first_connection_starts_from_now_or_from_a_date(tmp_path, postbox, since, subjects):
    postbox.put(mail("Hm?", "Ancient"), at=datetime(2019, 12, 31, 20, tzinfo=UTC))
    postbox.put(mail("Hm?", "Old"), at=time.time() - 60)
    with open_inbox(inbox_settings(tmp_path, postbox.declaration(since))) as desk:
        desk.poll()
        postbox.put(mail("Hm?", "New"))
        assert [ticket["subject"] for ticket in desk.poll()] == subjects


def test_a_changed_uidvalidity_duplicates_nothing_and_brings_nothing_erased_back(mail_desk, postbox):
    postbox.put(
        mail(COVERED, "Kept"), mail(COVERED, "Erased"), b"From: a@customer.example\r\nSubject: No id\r\n\r\nHm?"
    )
    mail_desk.call("DELETE", f"conversations/{mail_desk.poll()[1]['conversation_id']}")
    with postbox.imap() as imap:
        validity = imap.status("INBOX", "(UIDVALIDITY)")

    postbox.count_anew()
    postbox.put(mail(COVERED, "Later"))

    with postbox.imap() as imap:
        assert imap.status("INBOX", "(UIDVALIDITY)") != validity
    assert [ticket["subject"] for ticket in mail_desk.poll()] == ["Kept", "No id", "Later"]


def test_automatic_mail_gets_no_draft_and_does_not_reopen(mail_desk, postbox):
    postbox.put(mail(COVERED))
    mail_desk.send(mail_desk.poll()[0])
    away = mail("I am away.", In_Reply_To=postbox.smtp.received[0]["Message-ID"], Auto_Submitted="auto-replied")
    postbox.put(away, mail(COVERED, List_Id="<news.example>"), mail(COVERED, sender=ADDRESS), postbox.smtp.received[0])
    postbox.put(mail(COVERED, List_Id="<help.example.com>", List_Post=f"<mailto:{ADDRESS}>", Precedence="list"))

    answered, *others, through_own_group = mail_desk.poll()

    assert (answered["status"], through_own_group["lane"]) == ("replied", "ready")
    assert [(ticket["lane"], ticket["draft"]) for ticket in others] == [("nothing", "")] * 2


def test_a_bounce_marks_the_reply_that_failed_and_a_delay_does_not(mail_desk, postbox):
    postbox.put(mail(COVERED))
    [ticket] = mail_desk.poll()
    mail_desk.send(ticket)
    original = postbox.smtp.received[0]["Message-ID"]

    postbox.put(BOUNCE.format(action="delayed", original=original).encode())
    assert mail_desk.poll()[0]["status"] == "replied"
    postbox.put(BOUNCE.format(action="failed", original=original).encode())
    mail_desk.poll()

    ticket = mail_desk.fresh(ticket)
    assert (ticket["status"], ticket["problem"]) == ("open", "It bounced: 550 No such user")
    assert ticket["messages"][1]["delivery"] == "failed"


def test_a_stranger_who_quotes_the_thread_gets_a_ticket_of_their_own(mail_desk, postbox):
    asked = mail(COVERED)
    postbox.put(asked, mail(UNCOVERED, sender="eve@other.example", In_Reply_To=asked["Message-ID"]))

    assert [ticket["sender"] for ticket in mail_desk.poll()] == ["dana@customer.example", "eve@other.example"]


def test_a_screenshot_is_read_with_its_message_whatever_its_name(mail_desk, postbox):
    attached, error = mail(COVERED), "Upload failed with error ERR_4012"
    screenshot = saved(picture_of(lines(error), dpi=96))
    attached.add_attachment(screenshot, "image", "png", filename="Screenshot 10.42.07")
    postbox.put(attached)

    [ticket] = mail_desk.poll()

    [turn] = mail_desk.call("GET", f"conversations/{ticket['conversation_id']}")["turns"]
    assert turn["answer"]["question"].endswith(f"```\n{error}\n```")


def test_an_attachment_is_a_download_and_an_unreadable_mail_stops_no_other(mail_desk, postbox):
    attached = mail(COVERED)
    attached.add_attachment(b"<script>1</script>", "text", "html", filename='ré"sumé.html')
    postbox.put(b"From: a@customer.example\r\nContent-Type: application/pkcs7-mime\r\n\r\nAAAA", attached)

    unreadable, ticket = mail_desk.poll()

    [file] = mail_desk.fresh(ticket)["messages"][0]["attachments"]
    download = mail_desk.client.get(f"/api/inbox/{ticket['id']}/attachments/{file['id']}")
    assert (download.content, download.headers["Content-Type"]) == (b"<script>1</script>", "application/octet-stream")
    assert (unreadable["lane"], unreadable["status"]) == ("person", "open")
    assert "encrypted" in unreadable["problem"]


@pytest.mark.parametrize(
    "subject", ["Hi\r\nBcc: eve@other.example", "=?utf-8?q?=0ABcc:_eve@other.example?=", "é " * 200]
)
def test_a_customers_text_stays_text_in_a_header(mail_desk, postbox, subject):
    mail_desk.send(mail_desk.post(COVERED, "<a@b>\r\nBcc: eve@other.example", subject=subject))

    [sent] = postbox.smtp.received
    assert (sent.recipients, sent["Bcc"]) == (["dana@customer.example"], None)
    assert sent["Subject"] == "Re: " + " ".join(subject.split())


def test_a_refusal_fails_a_deferral_waits_and_a_lost_reply_is_never_repeated(mail_desk, postbox):
    postbox.smtp.faults += ["550 No", "451 Later", "hang up"]
    tickets = [mail_desk.post(COVERED, str(number)) for number in range(3)]

    assert [mail_desk.send(ticket)["status"] for ticket in tickets] == ["failed", "approved", "unknown"]
    mail_desk.poll()

    assert [ticket["status"] for ticket in mail_desk.poll()] == ["open", "replied", "open"]
    assert len(postbox.smtp.received) == 2


def test_a_reply_that_a_crash_cut_off_goes_back_to_a_person(tmp_path, postbox, desk_clock, monkeypatch):
    with open_inbox(inbox_settings(tmp_path, postbox.declaration()), clock=desk_clock) as desk:
        ticket = desk.post(COVERED)
        with monkeypatch.context() as patch:
            patch.setattr(desk.workspace.polling.channels["desk"], "deliver", sys.exit)
            with pytest.raises(SystemExit):
                desk.workspace.outbox.send(ticket["id"], ticket["version"], SYSTEM)
        assert desk.poll()[0]["status"] == "replied", "another server may still be sending it"

        desk_clock.now += DELIVERY_TIME + timedelta(seconds=1)
        [ticket] = desk.poll()

        assert (ticket["status"], ticket["lane"], postbox.smtp.received) == ("open", "person", [])
        assert ticket["problem"].startswith("The server stopped while sending.")


@pytest.mark.parametrize("sign_in", ["password", "oauth"])
def test_both_servers_are_signed_in_to_over_tls(tmp_path, dovecot, sign_in):
    with Smtp(tls_of=dovecot) as smtp, Shop() as issuer:
        issuer.reply = lambda handler: handler.send(200, b'{"access_token": "%s"}' % PASSWORD.encode())
        oauth = f'oauth = {{ token_url = "{issuer.url}", client_id = "a", client_secret = "b", refresh_token = "c" }}'
        declaration = Postbox(dovecot, smtp).declaration().replace("smtp://", "smtps://")
        if sign_in == "oauth":
            declaration = declaration.replace(f'password = "{PASSWORD}"', oauth)
        with open_inbox(inbox_settings(tmp_path, declaration)) as desk:
            assert desk.call("POST", "channels/desk/test")["status"] == "ok"
        assert len(issuer.received) == (sign_in == "oauth")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (PASSWORD, "wrong", "refused the password"),
        ("ca_file", "#", "CERTIFICATE_VERIFY_FAILED"),
        ("/INBOX", "/Nope", "Nope"),
    ],
)
def test_a_test_names_what_is_wrong(tmp_path, postbox, old, new, cause):
    with open_inbox(inbox_settings(tmp_path, postbox.declaration().replace(old, new))) as desk:
        assert cause in desk.call("POST", "channels/desk/test")["detail"]


def test_doctor_names_what_is_wrong_with_a_channel(tmp_path, postbox):
    said = grounded(inbox_settings(tmp_path, postbox.declaration().replace(PASSWORD, "wrong")), "doctor").stdout

    [finding] = (line for line in said.splitlines() if "channel desk" in line)
    assert finding.startswith("down")
    assert "refused the password" in finding


def test_one_server_polls_until_it_has_been_gone_for_a_while(tmp_path, postbox, desk_clock):
    with open_inbox(inbox_settings(tmp_path, postbox.declaration()), clock=desk_clock) as desk:
        desk.poll("one")
        postbox.put(mail(COVERED))
        assert desk.poll("two") == []
        desk_clock.now += timedelta(minutes=2)
        assert len(desk.poll("two")) == 1


@pytest.mark.parametrize("by", ["mail", "webhook"])
def test_a_hand_off_is_announced_once_with_a_link_and_no_customers_text(tmp_path, postbox, by):
    with Shop() as hook:
        target = hook.url if by == "webhook" else "mailto:leads@example.com"
        with open_inbox(inbox_settings(tmp_path, postbox.declaration(), handoff_notify=target)) as desk:
            handoff = desk.call("POST", "handoffs", {"turn_id": desk.ask(UNCOVERED)["turn_id"], "assignee": "(local)"})
            desk.workspace.notices.catch_up("one")
            desk.workspace.notices.catch_up("one")

    [notice] = [call.body for call in hook.received] + [sent.get_content() for sent in postbox.smtp.received]
    assert f"http://127.0.0.1:8010/w/default/handoffs?id={handoff['id']}" in notice
    assert "bitcoin" not in notice
