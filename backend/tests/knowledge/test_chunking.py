from bisect import bisect_right
from datetime import UTC, datetime
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from grounded.core.markdown.blocks import blocks
from grounded.core.markdown.sentences import sentence_spans
from grounded.knowledge.chunking import TokenLimit, chunks_of
from grounded.knowledge.formats.markdown import read_markdown, read_text
from grounded.knowledge.types import Extract, StoredChunk

PIECES = ["word ", "Refunds take 14 days. ", "\n", "\n\n", "\n# ", "\n## Plans\n", "\n- ", "\n```\n", "\n| a | b |"]
ODD_PIECES = ["\n| --- | --- |", "退款", "😀", "x" * 90, "<b>", "</ul>", "<ul>", "{{", "}}", "[a](b)", "\r\n", "---\n"]
any_text = st.lists(st.sampled_from(PIECES + ODD_PIECES) | st.text(max_size=6), max_size=90).map("".join)
ORIGIN = {"chunk_id": "c", "document_id": "d", "filename": "f", "title": "t", "updated_at": datetime.now(UTC)}


def chunked(text, limit=None):
    return chunks_of(Extract(text=text), "Guide", limit)


def prose(count):
    return " ".join(f"This is sentence {number} about the way that refunds are paid." for number in range(count))


def test_chunks_follow_headings():
    chunks = chunked("# Guide\n\nIntro.\n\n## Billing\n\n### Refunds\n\nTwo weeks.\n\n## Login\n\nUse a key.")
    assert [(chunk.heading, chunk.text, chunk.line) for chunk in chunks] == [
        ("Guide", "Intro.", 3),
        ("Guide > Billing > Refunds", "Two weeks.", 9),
        ("Guide > Login", "Use a key.", 13),
    ]


def test_a_comment_in_a_code_fence_is_no_heading():
    (chunk,) = chunked("## Set-up\n\n```sh\n# install it\npip install x\n```\n\nThen restart.")
    assert chunk.heading == "Guide > Set-up"
    assert "# install it" in chunk.text


def test_long_prose_is_cut_between_sentences_with_an_overlap():
    chunks = chunked(prose(60))
    assert all(70 <= len(chunk.text.split()) <= 130 for chunk in chunks)
    assert all(chunk.text.startswith("This is") and chunk.text.endswith("paid.") for chunk in chunks)
    assert all(earlier.start < later.start < earlier.end for earlier, later in pairwise(chunks))


def test_a_list_stays_with_its_lead_in():
    steps = "Bring these:\n\n" + "\n".join(f"- Paper number {number} with your name" for number in range(8))
    assert any(steps in chunk.text for chunk in chunked(f"{prose(8)}\n\n{steps}\n\n{prose(8)}"))


def test_every_row_of_a_long_table_has_its_heading_and_column_names():
    rows = "\n".join(f"| E{number} | Fault {number} |" for number in range(200))
    chunks = chunked(f"## Errors\n\n| Code | Meaning |\n| --- | --- |\n{rows}")
    (chunk,) = [chunk for chunk in chunks if "| E180 | Fault 180 |" in chunk.text]
    assert (chunk.heading, chunk.columns) == ("Guide > Errors", "| Code | Meaning |")
    assert all("Code | Meaning" in chunk.searched_text for chunk in chunks)


def test_link_targets_are_quoted_but_not_searched():
    (chunk,) = chunked("See **the** [policy](https://example.com/a_(b)).")
    assert chunk.searched_text == "Guide\nSee the policy."


def test_chunks_fit_the_real_embedder(models):
    embedder = models.embedder
    text = f"## {prose(30)}\n\n{'退款需要十四天' * 200}\n\n{'zq7x-' * 900}\n\n{prose(40)}"
    chunks = chunked(text, TokenLimit(embedder.max_tokens, embedder.count_tokens))
    assert max(embedder.count_tokens(chunk.searched_text) for chunk in chunks) <= embedder.max_tokens


@settings(max_examples=250)
@given(any_text, st.lists(st.integers(1, 600), max_size=4), st.sampled_from([read_markdown, read_text, None]))
def test_chunks_cover_the_text_and_every_quote_is_a_slice_of_it(source, page_breaks, read):
    text = read(source).text if read else source
    page_starts = [0, *sorted(page_breaks)]
    limit = TokenLimit(60, lambda text: len(text) // 2)
    chunks = chunks_of(Extract(text=text, page_starts=page_starts), "Guide", limit)

    covered = {offset for chunk in chunks for offset in range(chunk.start, chunk.end)}
    covered |= {offset for block in blocks(text) if block.kind == "heading" for offset in range(block.start, block.end)}
    assert all(offset in covered for offset, character in enumerate(text) if not character.isspace())
    for chunk in chunks:
        assert limit.admits(chunk.searched_text)
        assert chunk.page == bisect_right(page_starts, chunk.start) == bisect_right(page_starts, chunk.end - 1)
        for span in sentence_spans(chunk.text):
            citation = StoredChunk(**chunk.model_dump(), **ORIGIN).cite(*span)
            assert citation.quote == text[citation.start : citation.end]
            assert citation.line == text.count("\n", 0, citation.start) + 1


def test_a_heading_with_nothing_below_it_is_searchable():
    chunks = chunked("## Closed on Sundays\n\n## Hours\n\nNine to five.\n\n## Call 555 0100")
    assert [chunk.text for chunk in chunks] == ["## Closed on Sundays", "Nine to five.", "## Call 555 0100"]
