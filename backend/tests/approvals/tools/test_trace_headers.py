import pytest

from grounded.approvals.tools.trace_headers import INSPECT_TRACE_HEADERS
from grounded.approvals.types import Situation

TRACE_ID = "771a43a4192642f0b136d5159a501700"
TRACE = f"{TRACE_ID}-b8efc5e4f0a1d2c3-1"
BAGGAGE = f"sentry-trace_id={TRACE_ID},sentry-sampled=true"


def inspect(headers):
    return INSPECT_TRACE_HEADERS.run({"headers": headers}).result


@pytest.mark.parametrize(
    "headers",
    [
        {"sentry-trace": TRACE, "baggage": BAGGAGE},
        {"Sentry-Trace": f" {TRACE.upper()} ", "Baggage": f"vendor=a%20b;ttl=5 , {BAGGAGE}", "Accept": "*/*"},
        {"sentry-trace": TRACE.removesuffix("-1"), "baggage": BAGGAGE},
        {"sentry-trace": TRACE, "baggage": f"sentry-trace_id={TRACE_ID}"},
    ],
)
def test_headers_that_agree_are_valid(headers):
    result = inspect(headers)
    assert (result["valid"], result["problems"], result["trace_id"]) == (True, [], TRACE_ID)


@pytest.mark.parametrize(
    ("trace", "baggage", "problem"),
    [
        ("", BAGGAGE, "sentry-trace header is missing"),
        (TRACE, "", "baggage header is missing"),
        (TRACE[1:], BAGGAGE, "should be 32 hexadecimal"),
        (TRACE[:-1] + "2", BAGGAGE, "should be 32 hexadecimal"),
        (TRACE, "just words", "key=value"),
        (TRACE, "vendor=1", "no sentry-trace_id"),
        (TRACE, BAGGAGE.replace("771a", "0000"), "different trace IDs"),
        (TRACE, BAGGAGE.replace("true", "false"), "different sampling decisions"),
    ],
)
def test_each_problem_is_named(trace, baggage, problem):
    result = inspect({"sentry-trace": trace, "baggage": baggage})
    [found] = result["problems"]
    assert problem in found
    assert not result["valid"]


@pytest.mark.parametrize(
    "question",
    [
        f"What is wrong?\nsentry-trace: {TRACE}\nbaggage: {BAGGAGE}\nThanks",
        f"I ran curl -H 'sentry-trace: {TRACE}' -H 'baggage: {BAGGAGE}' and got nothing",
        f'{{"Sentry-Trace": "{TRACE}", "Baggage": "{BAGGAGE}"}}',
        f"We send sentry-trace={TRACE} and baggage={BAGGAGE}, is that right?",
    ],
)
def test_pasted_headers_are_suggested_for_inspection(question):
    suggestion = INSPECT_TRACE_HEADERS.suggest(Situation(question=question))
    assert suggestion.arguments == {"headers": {"sentry-trace": TRACE, "baggage": BAGGAGE}}


@pytest.mark.parametrize(
    "question", ["What does the sentry-trace header do?", "About sentry-trace: explain it. And baggage: what is it?"]
)
def test_a_mention_of_the_headers_suggests_nothing(question):
    assert INSPECT_TRACE_HEADERS.suggest(Situation(question=question)) is None
