from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st

from grounded.knowledge.types import StoredChunk
from grounded.verdict.quotes import quotes, sentences_of


def passage(text, start=0):
    return StoredChunk(
        chunk_id=f"chunk-{start}",
        document_id="document",
        filename="a.md",
        title="A",
        updated_at=datetime(2026, 1, 1, tzinfo=UTC),
        start=start,
        end=start + len(text),
        text=text,
        heading="A",
        line=1,
    )


def quoted(word, *passages):
    """The quotes when just the sentences that hold the word match."""
    sentences = [sentences_of(each) for each in passages]
    matches = [[float(word in sentence.text) for sentence in row] for row in sentences]
    return [citation.quote for citation in quotes(word, sentences, matches)]


def test_an_item_comes_with_the_line_that_introduces_its_list():
    text = "Never send:\n\n- card numbers\n- passwords\n- e-mail addresses"
    assert quoted("addresses", passage(text)) == ["Never send:", "- e-mail addresses"]


def test_a_step_comes_with_the_others():
    steps = "To pay:\n\n1. Open Billing.\n2. Enter a card.\n3. Save.\n4. Wait."
    assert quoted("card", passage(f"We like you.\n\n{steps}\n\nGoodbye.")) == [steps]


def test_a_pronoun_brings_the_sentence_that_it_points_to():
    assert quoted("expires", passage("We are a shop. We send a link. It expires soon.")) == [
        "We send a link. It expires soon."
    ]


def test_what_an_article_says_twice_is_quoted_once():
    assert quoted("Owners", passage("Owners can pay."), passage("Owners can pay.", start=500)) == ["Owners can pay."]


PIECES = ["We pay. ", "It is late. ", "\n\n", "\n1. Step. ", "\n- item:", "\n| a | b |\n", "\n```\ncode\n```\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=15).map("".join), st.sampled_from(["pay", "Step", "item", "code"]))
def test_quotes_are_slices_in_order_and_apart(text, word):
    sentences = sentences_of(passage(text))
    cited = quotes(word, [sentences], [[float(word in sentence.text) for sentence in sentences]])
    assert bool(cited) == bool(sentences)
    assert all(text[each.start : each.end] == each.quote for each in cited)
    edges = [edge for each in cited for edge in (each.start, each.end)]
    assert edges == sorted(edges)
