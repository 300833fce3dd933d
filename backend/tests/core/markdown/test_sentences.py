from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounded.core.markdown.sentences import sentence_spans


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Refunds take 14 days.", "Is that so?", "Yes!"],
        ["Use a tool, e.g. Curl, on version 7.2.0.", "Ask Dr. Wu in the U.S. Office."],
        ['Choose "Save."', "iOS asks again."],
        ["Run `make. Clean` first.", "See [Step 1. Start](a.md) next."],
        ["**1. Open it.**", "Then wait."],
    ],
)
def test_a_paragraph_divides_only_where_a_sentence_ends(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_script_without_spaces_divides_at_its_stops():
    assert sentences("退款需要14天。请联系我们。") == ["退款需要14天。", "请联系我们。"]


def test_a_wrapped_sentence_is_one_and_short_lines_are_many():
    wrapped = "Every refund is paid to the card that was used for the order within\n14 days."
    assert sentences(wrapped) == [wrapped]
    assert sentences("PPR-1 blue paper\nPPR-2 red paper") == ["PPR-1 blue paper", "PPR-2 red paper"]


def test_headings_items_rows_and_code_are_units():
    code = "```sh\n# not a heading\n\nrun. Now\n```"
    text = f"# Plans\nPick one:\n1. Starter. It is free.\n- Team\n| A | B |\n| --- | --- |\n| 1. X | 2 |\n{code}\nDone."
    assert sentences(text) == [
        *("# Plans", "Pick one:", "1. Starter.", "It is free.", "- Team"),
        *("| A | B |", "| 1. X | 2 |", code, "Done."),
    ]


@given(
    st.lists(st.sampled_from([*"aA1 .!。\n\t|-*#`>:[]()", "```", "\n\n", "e.g.", "1. "]) | st.text(max_size=3)).map(
        "".join
    )
)
def test_spans_are_in_order_and_hold_every_word(text):
    spans = sentence_spans(text)
    assert all(end <= next_start for (_, end), (next_start, _) in pairwise(spans))
    assert all(sentence and sentence == sentence.strip() for sentence in sentences(text))
    assert list(filter(str.isalnum, "".join(sentences(text)))) == list(filter(str.isalnum, text))
