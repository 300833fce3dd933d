import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounded.verdict.judge import Candidate
from grounded.verdict.quotes import WORD_BUDGET, quotes
from grounded.verdict.readers import Reading
from grounded.verdict.split_passage import SplitPassage
from tests.support.rulings import passage


def candidate(word, text, probability=0.9, start=0, **fields):
    """As if the reader had pointed at just the sentences that hold the word."""
    found = passage(text, start=start, end=start + len(text), **fields)
    read = SplitPassage.of(found)
    return Candidate(
        found, read, Reading(3, [3 if word in each.text else -3 for each in read.quotables]), {}, probability
    )


def quoted(*candidates):
    return [citation.quote for citation in quotes(candidates, threshold=0.7)]


def test_an_item_comes_with_the_line_that_introduces_its_list():
    text = "Never send:\n\n- card numbers\n- passwords\n- e-mail addresses"
    assert quoted(candidate("addresses", text)) == ["Never send:", "- e-mail addresses"]


def test_a_step_comes_with_the_others():
    steps = "To pay:\n\n1. Open Billing.\n2. Enter a card.\n3. Save.\n4. Wait."
    assert quoted(candidate("card", f"We like you.\n\n{steps}\n\nGoodbye.")) == [steps]


def test_what_an_article_says_twice_is_quoted_once():
    assert quoted(*(candidate("Owners", "Owners can pay.", start=at) for at in (0, 500))) == ["Owners can pay."]


def test_another_passage_is_quoted_only_if_it_answers_too_and_is_of_the_same_document():
    assert quoted(
        candidate("pay", "Owners can pay.", start=500),
        candidate("pay", "Guests pay twice.", filename="other.md"),
        candidate("pay", "Admins can pay."),
        candidate("pay", "We pay taxes.", probability=0.5, start=900),
    ) == ["Admins can pay.", "Owners can pay."]


def test_the_section_that_answers_best_is_quoted_first():
    best = candidate("pay", "Owners and admins can pay.", start=500, heading="Who pays")
    assert quoted(best, candidate("pay", "Both pay by card.", heading="Cards")) == [
        "Owners and admins can pay.",
        "Both pay by card.",
    ]


@pytest.mark.parametrize("entry", ["{} means {}.\n\n", "- **{}**: {}\n", "| {} | {} |\n"])
def test_each_code_gets_its_own_entry_whatever_the_reader_points_at(entry):
    entries = [entry.format(*each) for each in [("SCN-21", "no ink"), ("SCN-12", "a jam"), ("SCN-31", "no paper")]]
    cited = quotes([candidate("jam", "".join(entries))], 0.7, ["SCN-21", "SCN-31"])
    assert [citation.quote for citation in cited] == [entries[0].strip(), entries[2].strip()]


def test_further_sentences_keep_within_the_budget():
    (quote,) = quoted(candidate("pay", " ".join(f"You can pay in shop {number}." for number in range(40))))
    assert WORD_BUDGET - 6 < len(quote.split()) <= WORD_BUDGET


PIECES = ["We pay. ", "It is late. ", "\n\n", "\n1. Step. ", "\n- item:", "\n| a | b |\n", "\n```\ncode\n```\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=15).map("".join), st.sampled_from(["pay", "Step", "item", "code"]))
def test_quotes_are_slices_in_order_and_apart(rest, word):
    text = f"We are a shop. {rest}"
    cited = quotes([candidate(word, text)], threshold=0.7)
    assert cited
    assert all(text[each.start : each.end] == each.quote for each in cited)
    edges = [edge for each in cited for edge in (each.start, each.end)]
    assert edges == sorted(edges)
