"""Finds running heads, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from grounded.ingest.layout.shapes import Piece, Sheet

_PAGE_NUMBER = re.compile(r"(?i)\b(?:page|seite|página|p\.) ?\d+|\d+ ?(?:of|/) ?\d+|^\W*\d{1,4}\b|\b\d{1,4}\W*$")
_ONLY_PAGE_NUMBER = re.compile(r"(?i)[-–\s]*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-–\s]*")


def without_furniture(sheets: Sequence[Sheet], body_size: float) -> list[list[Piece]]:
    outermost = [{piece: _pattern(piece, body_size) for piece in _outermost(sheet)} for sheet in sheets]
    pages_with = Counter(pattern for found in outermost for pattern in set(found.values()))
    kept = []
    for sheet, found in zip(sheets, outermost, strict=True):
        furniture = {piece for piece, pattern in found.items() if pages_with[pattern] > 1}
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


def _pattern(piece: Piece, body_size: float) -> str:
    """A numbered heading or sentence is content, however alike the next page's is."""
    is_content = piece.size > body_size * 1.1 or piece.bold or piece.text.endswith(".")
    return piece.text if is_content and "page" not in piece.text.lower() else _PAGE_NUMBER.sub("#", piece.text)
