import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounded.core.markdown.labels import labelled, without_labels


@pytest.mark.parametrize(
    "label",
    [" [5,7]", "[1]", " [1][2]", " [1-3]", " [Source 2]", "[^1]", " [[4]]", "【1†faq】", " (source 3)", " [5[1]]"],
)
def test_labels_of_any_style_are_removed(label):
    assert without_labels(f"It takes 14 days{label}.") == "It takes 14 days."


@pytest.mark.parametrize(
    "text", ["Read argv[1].", "Read grid[0][2].", "Read `rows[3]`.", "```\nitems[0] = [1, 2]\n```", "See [plans](/a)."]
)
def test_code_and_links_are_left_alone(text):
    assert without_labels(text, evidence="argv[1] and grid[0][2]") == text


def test_a_label_is_kept_off_the_last_line_of_a_block():
    assert labelled("```\nls\n```", [2, 1]) == "```\nls\n```\n\n[1] [2]"


@given(st.text("[]15, a."))
def test_no_label_survives(text):
    assert not re.search(r"\[\d+(, ?\d+)*\]", without_labels(text))
