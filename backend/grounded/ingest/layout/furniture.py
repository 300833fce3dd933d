"""Finds running heads, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from grounded.ingest.layout.shapes import Piece, Sheet

_ONLY_PAGE_NUMBER = re.compile(r"(?i)[-–\s]*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-–\s]*")


def without_furniture(sheets: Sequence[Sheet], body_size: float) -> list[list[Piece]]:
    outermost = [
        {piece: set(_patterns(piece, page, body_size)) for piece in _outermost(sheet)}
        for page, sheet in enumerate(sheets)
    ]
    pages_with = Counter(pattern for found in outermost for pattern in set().union(*found.values()))
    kept = []
    for sheet, found in zip(sheets, outermost, strict=True):
        furniture = {piece for piece, patterns in found.items() if any(pages_with[one] > 1 for one in patterns)}
        furniture |= {piece for piece in found if len(sheets) > 1 and _ONLY_PAGE_NUMBER.fullmatch(piece.text)}
        kept.append([piece for piece in sheet.pieces if piece not in furniture])
    return kept if any(kept) else [sheet.pieces for sheet in sheets]


def _outermost(sheet: Sheet) -> Iterator[Piece]:
    """What lies in the top or bottom margin and stands clear of the body."""
    from_the_top = sorted(sheet.pieces, key=lambda piece: -piece.area.top)
    for pieces in (from_the_top, from_the_top[::-1]):
        clear = 0
        for count, (piece, inner) in enumerate(zip(pieces, [*pieces[1:], None], strict=False), start=1):
            if not sheet.is_in_margin(piece):
                break
            if inner is None or abs(piece.area.top - inner.area.top) > 1.8 * piece.size:
                clear = count
        yield from pieces[:clear]


def _patterns(piece: Piece, page: int, body_size: float) -> Iterator[tuple[str, int]]:
    """What is the same on two pages if the piece repeats, as it stands or with a number that counts the pages."""
    text, size = piece.text, round(piece.size)
    yield text, size
    # A numbered heading or sentence is content, however alike the next page's is.
    is_content = piece.size > body_size * 1.1 or piece.bold or text.endswith(".")
    if not is_content:
        for number in re.finditer(r"[0-9]{1,4}", text):
            yield f"{text[: number.start()]}<page{int(number[0]) - page:+}>{text[number.end() :]}", size
