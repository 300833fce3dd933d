from hypothesis import given
from hypothesis import strategies as st

from grounded.replies.parts import rewritten, text_of
from grounded.replies.types import DraftPart, DraftSource

REFUND, SEATS = "A refund takes five business days to arrive.", "An owner can revoke a seat under Members."
PARTS = (
    DraftPart(kind="greeting", text="Hello,"),
    DraftPart(kind="answer", text=REFUND, request="Refund?", sources=[DraftSource(chunk_id="r", title="Refunds")]),
    DraftPart(kind="likely", text=SEATS, request="Seat?", sources=[DraftSource(chunk_id="s", title="Seats")]),
)


def sources(parts):
    return [{source.chunk_id for source in part.sources} for part in parts]


@given(st.lists(st.sampled_from([REFUND, SEATS, "Hello,", "\n", "\n\n", " ", "é"])).map("".join))
def test_the_parts_are_exactly_the_text_and_a_quote_never_loses_its_source(text):
    parts = rewritten(PARTS, text)

    assert text_of(parts) == text
    assert all("r" in found for part, found in zip(parts, sources(parts), strict=True) if REFUND in part.text)
    assert all(part.kind == "likely" for part in parts if SEATS in part.text)


def test_an_edited_quote_keeps_its_part_and_new_words_are_the_operators_own():
    parts = rewritten(PARTS, f"Hello,\n\nSorry!\n\nYour refund takes five days to arrive.\n\n{SEATS}")

    assert [(part.kind, part.touched) for part in parts] == [
        ("greeting", False),
        ("own", True),
        ("answer", True),
        ("likely", False),
    ]


def test_an_undo_brings_a_quote_back_with_its_source():
    assert rewritten(rewritten(PARTS, "Hello,"), text_of(PARTS), earlier=PARTS) == PARTS
