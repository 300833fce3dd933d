import pytest

from grounded.core.english.terms import terms


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Is it not in v7.2.0?", ["not", "7.2.0"]),
        ("sentry-trace,", ["sentry-trace", "sentri", "trace"]),
        ("ERR_4012", ["err_4012", "err", "4012"]),
        ("addBreakoutRoom", ["addbreakoutroom", "add", "breakout", "room"]),
        ("JavaScript", ["javascript"]),
        ("[Billing](https://example.org/payNow)", ["bill"]),
        ("退款政策", ["退款", "款政", "政策"]),
    ],
)
def test_identifiers_stay_whole_beside_their_parts(text, expected):
    assert terms(text) == expected


def test_british_and_american_spellings_meet():
    assert terms("customise the organisation's colours") == terms("customize the organization's colors")
