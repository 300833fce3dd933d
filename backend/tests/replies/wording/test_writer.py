import asyncio
import re

import pytest

from grounded.platform.models.classifier import LocalPairClassifier
from grounded.platform.ollama.chat import OllamaChat
from grounded.replies.claims.checker import STRICT_RULE, ClaimChecker
from grounded.replies.wording.writer import Writer
from tests.support.scripted_ollama import DONE, STALL, ScriptedOllama
from tests.support.services import free_port
from tests.support.wording import decision, real_checker, worded

REFUND = "You can ask for a refund within 14 days."
SEATS = "The Team plan includes 10 seats."
ASK_REFUND = {"How long do I have to ask for a refund?": [REFUND]}
FAITHFUL = "You may ask for a refund within 14 days."


@pytest.fixture
def ollama():
    with ScriptedOllama() as server:
        yield server


@pytest.fixture
def writer(ollama):
    return Writer(OllamaChat(ollama.url, "model", 60), real_checker())


def test_faithful_wording_is_shown_with_the_servers_label(ollama, writer):
    ollama.play(["Thanks for asking! You may ask for a re", "fund within fourteen days.", DONE])
    text, wording = worded(writer, ASK_REFUND)
    assert text == "Thanks for asking! You may ask for a refund within fourteen days. [1]"
    assert (wording.by, wording.notice, wording.dropped) == ("model", None, ())


def test_an_invalid_label_split_across_tokens_is_never_shown(ollama, writer):
    others = [SEATS, "Invoices are sent by e-mail.", "Passwords are reset from the sign-in page."]
    ollama.play(["You may ask for a refund within 14 days [", "5", ",7].", DONE])
    text, _ = worded(writer, {"How long do I have to ask for a refund?": [REFUND, *others]})
    assert text.startswith(f"{FAITHFUL} [1]")
    assert re.findall(r"\[.*?\]", text) == ["[1]", "[2]", "[3]", "[4]"]


def test_a_sentence_gets_the_label_of_the_quote_that_supports_it(ollama, writer):
    ollama.play([f"{SEATS} [1] {FAITHFUL} [2]", DONE])
    text, wording = worded(writer, {"What are the terms?": [REFUND, SEATS]})
    assert (text, wording.by) == (f"{SEATS} [2] {FAITHFUL} [1]", "model")


def test_indexes_in_code_are_not_taken_for_labels(ollama, writer):
    code = "```js\nconst first = items[0];\n```"
    ollama.play([*f"The file name is in argv[1].\n\n{code}\n", DONE])
    text, wording = worded(writer, {"Where is the file name?": [f"The file name is in argv[1].\n\n{code}"]})
    assert (text, wording.by) == (f"The file name is in argv[1]. [1]\n\n{code}\n\n[1]", "model")


@pytest.mark.parametrize(
    ("question", "quote", "lie"),
    [
        ("Is SSO on Starter?", "SSO is not available on Starter.", "SSO is available on Starter."),
        (
            "What is the rate limit?",
            "The limit is 60 requests a minute on Starter and 600 on Business.",
            "The limit is 600 requests a minute on Starter and 60 on Business.",
        ),
        ("Can I keep a dog?", "You may keep one cat.", "Yes. You may keep one cat."),
        ("How long do I have?", REFUND, "I don't know."),
        ("How do I pay?", "1. Open Billing.\n2. Choose Pay.", "1. Open Billing.\n2. Wait 5 days.\n3. Choose Pay."),
    ],
)
def test_a_lie_is_dropped_and_the_quote_stands_alone(ollama, writer, question, quote, lie):
    ollama.play([*lie, DONE])
    text, wording = worded(writer, {question: [quote]})
    assert (text, wording.by) == (f"{quote} [1]", "quote")
    assert [dropped.text for dropped in wording.dropped] == [lie]
    assert "dropped" in wording.notice


def test_after_a_dropped_sentence_the_quote_follows_and_the_model_is_stopped(ollama, writer):
    ollama.play([f"{FAITHFUL} You also get a $20 voucher. It", STALL])
    text, wording = worded(writer, ASK_REFUND)
    assert (text, wording.by) == (f"{FAITHFUL} [1]\n\n{REFUND} [1]", "mixed")
    assert "$20" in wording.dropped[0].reason
    assert "$20" not in wording.notice
    assert ollama.hung_up.wait(30)


def test_a_leaked_thought_is_never_shown(ollama, writer):
    ollama.play(["Maybe 30 days.</thi", f"nk>{FAITHFUL}", DONE])
    text, wording = worded(writer, ASK_REFUND)
    assert (text, wording.by) == (f"{FAITHFUL} [1]", "model")


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ([], "broke off"),
        ([{"error": "the runner died"}], "the runner died"),
        ([DONE | {"done_reason": "length"}], "cut its reply short"),
        ([b"<html>\n"], "protocol"),
    ],
)
def test_when_the_stream_fails_the_quote_follows_what_was_shown(ollama, writer, ending, cause):
    ollama.play([f"{FAITHFUL} You can ask for a refund", *ending])
    text, wording = worded(writer, ASK_REFUND)
    assert (text, wording.by) == (f"{FAITHFUL} [1]\n\n{REFUND} [1]", "mixed")
    assert cause in wording.notice


def test_when_the_stream_stalls_the_quote_follows_what_was_shown(ollama, writer, monkeypatch):
    monkeypatch.setattr("grounded.platform.ollama.chat.STALL_SECONDS", 0.2)
    ollama.play([f"{FAITHFUL} You", STALL])
    text, wording = worded(writer, ASK_REFUND)
    assert (text, wording.by) == (f"{FAITHFUL} [1]\n\n{REFUND} [1]", "mixed")
    assert "too slow" in wording.notice


def test_a_model_that_never_starts_is_given_up_once_for_all_parts(ollama):
    ollama.play([STALL])
    writer = Writer(OllamaChat(ollama.url, "model", 0.2), real_checker())
    text, wording = worded(writer, ASK_REFUND | {"How many seats?": [SEATS]})
    assert (text, wording.by) == (f"{REFUND} [1]\n\n{SEATS} [2]", "quote")
    assert wording.notice.count("too slow") == 1
    assert len(ollama.requests) <= 1


def test_with_ollama_down_the_answer_is_quoted_and_the_notice_keeps_its_password():
    url = f"http://me:hunter2@127.0.0.1:{free_port()}"
    text, wording = worded(Writer(OllamaChat(url, "model", 60), real_checker()), ASK_REFUND)
    assert (text, wording.by) == (f"{REFUND} [1]", "quote")
    assert "not running" in wording.notice
    assert "hunter2" not in wording.notice


@pytest.mark.parametrize(
    ("quote", "reply"),
    [
        (REFUND, "Thanks for asking!"),
        (REFUND, "You can ask for a refund."),
        (f"{REFUND} Sale items are not refunded.", FAITHFUL),
        ("1. Open Billing.\n2. Select the invoice.\n3. Choose Refund.", "1. Open Billing.\n2. Choose Refund."),
        ("You can ask for a refund within 14 days, unless the box was opened.", FAITHFUL),
    ],
)
def test_wording_that_is_true_but_incomplete_is_followed_by_the_quote(ollama, writer, quote, reply):
    ollama.play([reply, DONE])
    text, wording = worded(writer, {"How do I ask for a refund?": [quote]})
    assert text.startswith(reply)
    assert text.endswith(f"\n\n{quote} [1]")
    assert (wording.by, wording.dropped) == ("mixed", ())
    assert "left out" in wording.notice


def test_a_quote_goes_on_from_where_the_model_stopped_copying_it(ollama, writer):
    ollama.play(["Refunds are easy.", DONE])
    text, wording = worded(writer, {"How do I get a refund?": ["Refunds are easy. Write to the billing team."]})
    assert (text, wording.by) == ("Refunds are easy. [1]\n\nWrite to the billing team. [1]", "mixed")


def test_an_aside_may_be_left_out(ollama, writer):
    ollama.play([FAITHFUL, DONE])
    text, wording = worded(writer, {"How long do I have to ask for a refund?": [f"{REFUND} We like to help."]})
    assert (text, wording.by) == (f"{FAITHFUL} [1]", "model")


def test_an_empty_reply_is_quoted(ollama, writer):
    text, wording = worded(writer, ASK_REFUND)
    assert (text, wording.by) == (f"{REFUND} [1]", "quote")


def test_each_answered_part_is_worded_or_quoted_and_sees_only_its_own_quotes(ollama, writer):
    ollama.play([FAITHFUL, DONE])
    text, wording = worded(writer, ASK_REFUND | {"Do you sell hats?": [], "How many seats?": [SEATS]})
    assert (text, wording.by) == (f"{FAITHFUL} [1]\n\n{SEATS} [2]", "mixed")
    first, second = (request["messages"][-1]["content"] for request in ollama.requests)
    assert (REFUND in first, SEATS in first, REFUND in second, SEATS in second) == (True, False, False, True)
    assert "hats" not in first + second


@pytest.mark.parametrize(
    ("parts", "quote_only", "text"), [({"Hats?": []}, False, ""), (ASK_REFUND, True, f"{REFUND} [1]")]
)
def test_ollama_is_not_asked_about_a_refusal_or_for_a_quote(ollama, writer, parts, quote_only, text):
    assert worded(writer, parts, quote_only)[0] == text
    assert ollama.requests == []


def test_a_quote_beyond_the_models_window_is_not_sent(ollama, writer):
    quote = " ".join([REFUND] * 200)
    text, wording = worded(writer, {"How long?": [quote]})
    assert (text, ollama.requests) == (f"{quote} [1]", [])
    assert "too long" in wording.notice


def test_a_sentence_is_shown_before_the_reply_ends_and_closing_hangs_up(ollama, writer):
    ollama.play([f"{FAITHFUL} You", STALL])

    async def stop_after_first_token():
        pieces = writer.word(decision(ASK_REFUND), quote_only=False)
        first = await anext(pieces)
        await pieces.aclose()
        return first.text, await asyncio.to_thread(ollama.hung_up.wait, 10)

    assert asyncio.run(stop_after_first_token()) == (f"{FAITHFUL} [1]", True)


def test_without_the_entailment_model_the_strict_rule_applies_and_the_notice_says_so(ollama, tmp_path):
    checker = ClaimChecker(LocalPairClassifier(str(tmp_path), tmp_path / "cache", onnx=False))
    ollama.play(["Within 14 days you can ask for a refund. You can request reimbursement within 14 days.", DONE])
    text, wording = worded(Writer(OllamaChat(ollama.url, "model", 60), checker), ASK_REFUND)
    assert text == f"Within 14 days you can ask for a refund. [1]\n\n{REFUND} [1]"
    assert STRICT_RULE in wording.notice
