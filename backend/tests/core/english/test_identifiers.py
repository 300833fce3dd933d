import pytest

from grounded.core.english.identifiers import holds, identifiers_in, without_references


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("What does ERR_4012 mean?", ["ERR_4012"]),
        ("Are we affected by SEC-2031-0417, or by kb12-7?", ["SEC-2031-0417", "kb12-7"]),
        ("ppr-9087?", ["ppr-9087"]),
        ("I get an error like ERR-4013, or error #4014, on order #88213.", ["ERR-4013", "4014"]),
        ("Is there a setting called max_retries?", ["max_retries"]),
        ("Why do I get status 422?", ["422"]),
        ("What is X-Request-Id for?", ["X-Request-Id"]),
        ("What does the tracestate header do?", ["tracestate"]),
        ("Is maxRetries in v2 or in 7.2.0?", ["maxRetries", "v2", "7.2.0"]),
        ("Do you support TLS 1.1?", ["1.1"]),
        ('Where is the "Quiet hours" setting?', ["Quiet hours"]),
        ("What is the first header?", []),
        ("Is two-factor sign-in on my iPhone?", []),
        ("Can I send 5000 events for $1200 in 2026?", []),
        ("Where is order 88213, for ada_m@example.org at 10.0.0.1?", []),
        ("Can I get invoice INV-20931 again?", []),
    ],
)
def test_identifiers_are_told_from_words_amounts_and_the_customers_own(text, expected):
    assert identifiers_in(text) == expected


@pytest.mark.parametrize(
    ("text", "identifier", "held"),
    [
        ("| PPR-9087 |", "9087", True),
        ("| PPR-9087 |", "ppr9087", True),
        ("| PPR-9087 |", "PPR-908", False),
        ("| PPR-19087 |", "9087", False),
        ("Advisory SEC-2031-0417", "SEC-2031-0418", False),
        ("from 7.2.0 on", "v7.2", True),
        ("from 7.25 on", "7.2", False),
        ("from 17.2 on", "7.2", False),
        ("step 3", "v3", False),
        ("X-Debug-Request", "X-Debug", False),
    ],
)
def test_a_similar_identifier_is_not_the_same_one(text, identifier, held):
    assert holds(text, identifier) is held


def test_only_long_references_are_left_out_of_what_the_reader_sees():
    kept = "My account is 2 weeks old. Is shipping to ada@example.org free over $1200"
    assert without_references(f"{kept} for order 88213?") == without_references(f"{kept} for #B2210?") == f"{kept} ?"


def test_a_path_in_the_customers_own_folders_is_no_code():
    own = r"/home/me/app/main.js.map, ~/my_app/dist or C:\Users\me\my_app\x.db"
    assert identifiers_in(f"Sending {own} to /users/me fails") == ["/users/me"]
