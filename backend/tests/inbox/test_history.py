from tests.support.desk import UNCOVERED
from tests.support.inbox import inbox_settings, open_inbox
from tests.support.mail import ADDRESS, CUSTOMER, mail
from tests.support.zendesk import AGENT

BITCOIN = "We accept bitcoin on all yearly plans."


def suggested(desk):
    while (page := desk.call("GET", "suggestions"))["pending"]:
        pass
    return {each["question"]: each["answer"] for each in page["items"]}


def test_a_help_desks_solved_tickets_and_macros_become_suggestions(tmp_path, zendesk):
    solved, still_open = zendesk.open("Paying", UNCOVERED), zendesk.open("Fax", "Do you have a fax?")
    zendesk.comment(solved, "Staff can pay in gold bars on any plan.", AGENT, public=False)
    for number in (solved, still_open):
        zendesk.comment(number, f"Hi Dana,\n\n{BITCOIN}", AGENT)
    zendesk.touch(solved, status="solved")
    parking = "Parking is free for all guests."
    zendesk.macros.append({"id": 1, "title": "Parking", "actions": [{"field": "comment_value", "value": parking}]})

    with open_inbox(inbox_settings(tmp_path, zendesk.declaration())) as desk:
        desk.call("POST", "channels/desk/import")

        assert (suggested(desk), desk.items("inbox")) == ({UNCOVERED: BITCOIN, "Parking": parking}, [])
        assert desk.status_of("POST", "channels/other/import") == 404


def test_a_mailboxs_past_is_paired_with_what_was_sent(tmp_path, postbox):
    postbox.put(asked := mail(UNCOVERED, "Paying"))
    postbox.put(mail(BITCOIN, "Re: Paying", ADDRESS, To=CUSTOMER, In_Reply_To=asked["Message-ID"]), folder="Sent")

    with open_inbox(inbox_settings(tmp_path, postbox.declaration())) as desk:
        desk.call("POST", "channels/desk/import")

        assert suggested(desk) == {UNCOVERED: BITCOIN}


def test_a_reply_that_is_written_and_sent_from_the_inbox_is_suggested(tmp_path):
    with open_inbox(inbox_settings(tmp_path, "")) as desk:
        desk.send(desk.write(desk.post(UNCOVERED), f"Hello Dana,\n\n{BITCOIN}\n\nKind regards"))

        assert suggested(desk) == {UNCOVERED: BITCOIN}
