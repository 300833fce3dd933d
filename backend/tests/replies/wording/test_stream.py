import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grounded.replies.wording.stream import Splitter

STEPS = "1. Open it.\n2. Run this:\n```\nls. Then\n```\n\n3. Close it."
REPLIES = [
    (
        "Use version 7.2.0, e.g. On Linux. Then wait. Done.",
        ["Use version 7.2.0, e.g. On Linux.", "Then wait.", "Done."],
    ),
    ("It is 14 days. [5, 7] Ask us. Bye.", ["It is 14 days. [5, 7]", "Ask us.", "Bye."]),
    ("Yes. It is free. Enjoy.", ["Yes. It is free.", "Enjoy."]),
    (f"Do this:\n{STEPS}\nThat is all.", ["Do this:", STEPS, "That is all."]),
    ("Run:\n```sh\na. B\n\nc\n```\nDone.", ["Run:", "```sh\na. B\n\nc\n```", "Done."]),
    ("| A | B |\n|---|---|\n| 1 | 2 |\n\nDone.", ["| A | B |\n|---|---|\n| 1 | 2 |", "Done."]),
    ("<think>It is 30. Or not.</think>It is 14. Bye.", ["It is 14.", "Bye."]),
    ("Maybe 30 days.</think>14 days.", ["14 days."]),
    ("Maybe 30 days.\n</think>\n\n14 days.", ["14 days."]),
    ("It is 14.<think>Is it? Yes.</think> Bye.", ["Bye."]),
    ("<think>Never ends. At all.", []),
]


def units(tokens):
    splitter = Splitter()
    streamed = [unit for token in tokens for unit in splitter.feed(token)]
    return [unit.text for unit in (*streamed, *splitter.finish())]


@pytest.mark.parametrize(("reply", "expected"), REPLIES)
@settings(max_examples=20)
@given(size=st.integers(1, 40))
def test_units_do_not_depend_on_where_tokens_end(reply, expected, size):
    assert units(reply[start : start + size] for start in range(0, len(reply), size)) == expected


def test_a_sentence_is_released_as_soon_as_the_next_begins():
    splitter = Splitter()
    assert list(splitter.feed("It is free.")) == []
    assert [unit.text for unit in splitter.feed(" Then")] == ["It is free."]
