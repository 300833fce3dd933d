import pytest

from grounded.replies.saved import filename_for, without_courtesies
from grounded.replies.types import Template

ANSWER = "We have no on-premises edition.\n\nThe EU region may suit you."
STILL_OPEN = Template().handed_off.format(request="Fax?")


@pytest.mark.parametrize(
    "reply",
    [
        ANSWER,
        f"Hello,\n\n{ANSWER}\n\nKind regards",
        f"Hi Luca,\r\n\r\n{ANSWER}\r\n\r\nBest wishes,\r\nAda Byron\r\nSupport team",
        f"Dear Ms. Ferraro\n{ANSWER}\nThanks, Ada",
        f"Hi Bob,\n\nThank you!\n{ANSWER}\n\nKind regards\nAnn",
        f"Hi Luca, {ANSWER}\n-- \nAda",
        f"hi luca,\n{ANSWER}\n\ncheers\nada",
        f"Hello, Luca!\n{ANSWER}\n\nBest\nAda",
        f"Hi there,\n\n{ANSWER}\n\nBest,\nAda B.\n" + "This mail is confidential.\n" * 9,
        f"Hello,\n\nYou asked: “On premises?”\n\n{ANSWER}\n\n{STILL_OPEN}\n\nKind regards\nAda",
    ],
)
def test_only_the_answer_is_left_of_a_reply(reply):
    assert without_courtesies(reply, Template()) == ANSWER


@pytest.mark.parametrize(
    "reply",
    [
        "Any browser is supported.\nChrome works best.\nSafari 15 cannot upload.",
        "Hi-res exports cost extra.",
        "Hello World is our sample app, and it is free.",
        "Hello Fresh boxes, like all chilled goods, cannot be returned.",
        "Hello Fresh boxes\nThey arrive on Mondays.",
        "There are three tiers:\n\nGood\nBetter\nBest",
        "Good\nEmail support only.\n\nBest\nPhone support, for $20 a month.",
        "To end a chat, type\nThanks\nand the bot closes it.",
    ],
)
def test_an_answer_that_only_looks_like_a_greeting_or_a_sign_off_is_whole(reply):
    assert without_courtesies(reply, Template(greeting="Hi", topic="{request}")) == reply


def test_a_filename_is_safe_and_tells_long_questions_apart():
    start = "../How do I export every event of every project that we have to "

    assert filename_for(f"{start}CSV?").startswith("how-do-i-export-every-event")
    assert filename_for(f"{start}CSV?") == filename_for(f"{start}csv")
    assert filename_for(f"{start}CSV?") != filename_for(f"{start}JSON?")
