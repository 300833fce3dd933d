"""What is told by form alone, with no model."""

import pytest

from grounded.messages.form import lines_by_form

ASKED = "Do you sell lids?"
OLD = "Where is my invoice?"


def own(message, **options):
    return [line.text for line in lines_by_form(message, **options) if line.role is None]


HISTORIES = {
    "Gmail": f"On Tue, 3 Mar 2026 at 09:12, Pot Shop <help@pots.example> wrote:\n> {OLD}",
    "Gmail, wrapped": f"On Tue, 3 Mar 2026 at 09:12, Pot Shop <\nhelp@pots.example> wrote:\n\n> {OLD}",
    "not quoted": f"On 3 March 2026, Pot Shop wrote:\n\n{OLD}",
    "German": f"Am 03.03.2026 um 09:12 schrieb Pot Shop <help@pots.example>:\n{OLD}",
    "French": f"Le 3 mars 2026 à 09:12, Pot Shop a écrit :\n{OLD}",
    "Japanese": f"2026年3月3日(火) 9:12 Pot Shop <help@pots.example>:\n{OLD}",
    "Outlook": f"From: Pot Shop <help@pots.example>\nSent: Tuesday, 3 March\nTo: Ada\nSubject: RE: Lids\n\n{OLD}",
    "Outlook, bold": f"*From:* Pot Shop\n*Sent:* Tuesday\n*Subject:* Lids\n\n{OLD}",
    "Outlook, two lines": f"From: Pot Shop [mailto:a@pots.example]\nOn Behalf Of Desk\nSent: Tuesday\n\n{OLD}",
    "Dutch": f"Van: Pot Shop <help@pots.example>\nVerzonden: dinsdag\nOnderwerp: Deksels\n\n{OLD}",
    "Russian": f"От: Pot Shop <help@pots.example>\nОтправлено: 3 марта\nТема: Крышки\n\n{OLD}",
    "date first": f"Date: Tue, 3 Mar 2026\nSubject: Lids\nFrom: help@pots.example\n\n{OLD}",
    "separator": f"-----Original Message-----\n{OLD}",
    "help desk": f"##- Please type your reply above this line -##\n{OLD}",
}


@pytest.mark.parametrize("history", HISTORIES.values(), ids=HISTORIES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_history_is_left_out(history, line_end):
    assert own(f"{ASKED}\n\n{history}".replace("\n", line_end)) == [ASKED]


def test_replies_between_and_below_quoted_lines_are_the_message():
    message = f"See below.\n\n{HISTORIES['Gmail']}\n\nFound it.\n\n> Anything else?\n\n{ASKED}"
    assert own(message) == ["See below.", "Found it.", ASKED]


def test_a_sentence_with_a_number_is_not_the_start_of_an_attribution():
    complaint = "Order 55812 was charged twice."
    assert own(f"{ASKED}\n{complaint}\nYour colleague wrote:\n> {OLD}")[:2] == [ASKED, complaint]


@pytest.mark.parametrize("above", ["Hello,", "That did not help. My answers are below:"])
@pytest.mark.parametrize("history", ["not quoted", "Outlook"])
def test_unmarked_history_is_read_when_the_message_goes_on_below_it(above, history):
    assert own(f"{above}\n\n{HISTORIES[history]}\n\n{ASKED}")[-1] == ASKED


def test_a_sign_off_without_a_name_still_ends_the_message():
    assert own(f"{ASKED}\nRegards,\n\n{HISTORIES['Outlook']}") == [ASKED, "Regards,"]


HEADER = "From: Ada <ada@example.org>\nDate: Tue, 3 Mar 2026\nSubject: Lids\nTo: sales@pots.example"


@pytest.mark.parametrize(
    "message",
    [
        f"Yours.\n\n---------- Forwarded message ---------\n{HEADER}\n\n{ASKED}\n\n{HISTORIES['Outlook']}",
        f"Yours.\n\n-------- Weitergeleitete Nachricht --------\n{HEADER}\n\n{ASKED}",
        "Yours.\n\nBegin forwarded message:\n\n"
        + "\n".join(f"> {line}" for line in f"{HEADER}\n\n{ASKED}".split("\n")),
        f"Subject: FW: Lids\n\nYours.\n\n{HEADER}\n\n{ASKED}",
    ],
)
def test_a_forwarded_mail_is_the_message_and_its_own_history_is_not(message):
    assert own(message)[-3:] == ["Yours.", "Lids", ASKED]


def test_a_mail_that_was_passed_on_unmarked_is_read_when_asked_for_but_a_reply_never_is():
    assert own(f"Yours.\n\n{HEADER}\n\n{ASKED}", passed_on=True) == ["Yours.", "Lids", ASKED]
    assert own(f"Thanks!\n\n{HISTORIES['Outlook']}", passed_on=True) == ["Thanks!"]


@pytest.mark.parametrize(
    "chat",
    [
        f"[09:01] Agent: {OLD}\n[09:02] Visitor: {ASKED}",
        f"(09:01:10) Agent Bo: {OLD}\n(09:02:00) Ada: {ASKED}",
        f"Bo (Pot Shop): {OLD}\nAda: {ASKED}",
        f"Bo: {OLD}\nCustomer: {ASKED}\nBo: One moment.",
        f"[09:01] Potbot: {OLD}\n[09:02] Ada Talbot: {ASKED}",
        f"Support: {OLD}\nAda (Soup Ltd): {ASKED}",
        f"Bo (agent)  9:01 AM\n{OLD}\n\nAda  9:02 AM\n{ASKED}",
    ],
)
def test_a_chat_loses_its_speakers_and_its_agent(chat):
    assert own(chat) == [ASKED]


def test_what_stands_apart_below_a_chat_is_kept():
    chat = f"Customer: {OLD}\nAgent: One moment.\n\nStill looking.\nCustomer: Fine.\nAgent:\n\nI will write.\nGoodbye."
    assert own(f"{chat}\n\n{ASKED}") == [OLD, "Fine.", ASKED]


def test_the_line_below_a_subject_is_no_header():
    assert own(f"Subject: {OLD}\n{ASKED}\nDate: 3 May") == [OLD, ASKED, "Date: 3 May"]


@pytest.mark.parametrize(
    "message",
    [
        f"My trip:\nFrom: Leeds\nTo: York\nDate: 3 May\n{ASKED}",
        f"Customer: Ada\nSupport plan: Gold\nMessage: {ASKED}",
        f"User agent: Firefox\nVersion: 12\n{ASKED}",
        f"On 3 March 2026 I ordered these:\n{ASKED}",
        f"```\n{ASKED}",
        f"{ASKED}\n>50 of ours are cracked.",
        f"Email: ada@example.org\nYour message (required): {ASKED}",
        f"Question: {OLD}\nSupport request: {ASKED}",
        f"User: ada\nError: login failed\nUser: bo\nError: card declined\n{ASKED}",
        f"{OLD}\nOn 3 March 2026 I wrote to you about a second matter:\n{ASKED}",
    ],
)
def test_what_only_looks_like_history_or_a_chat_is_kept(message):
    assert own(message) == message.split("\n")


@pytest.mark.parametrize("above", ["---------- Forwarded message ----------", "Begin forwarded message:\n> Hello,"])
def test_more_than_a_number_is_no_quote_in_a_forwarded_mail(above):
    assert own(f"{above}\n>50 of ours are cracked.")[-1] == ">50 of ours are cracked."


def test_of_a_long_log_only_the_failures_are_read():
    log = [f"2026-03-03 10:{line // 60:02}:{line % 60:02} INFO is worker {line} ready?" for line in range(299)]
    log.insert(100, "2026-03-03 10:01:40 ERROR upload refused")
    assert own("\n".join([*log, ASKED])) == [log[100], ASKED]
