"""Finds running heads, footers and page numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from grounded.knowledge.formats.layout.shapes import Piece, Sheet

# A running head comes again within so many pages. A heading that happens to start two pages is further off.
REACH = 2
_ONLY_PAGE_NUMBER = re.compile(r"(?i)[-–\s]*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-–\s]*")


def without_furniture(sheets: Sequence[Sheet], body_size: float) -> list[list[Piece]]:
    outermost = [
        {piece: set(_patterns(piece, page, body_size)) for piece in _outermost(sheet)}
        | {piece: {("<page>", int(piece.text) - page)} for piece in _number_at_foot(sheet)}
        for page, sheet in enumerate(sheets)
    ]
    on_page = [set().union(*found.values()) for found in outermost]
    kept = []
    for page, (sheet, found) in enumerate(zip(sheets, outermost, strict=True)):
        nearby = set().union(*on_page[max(page - REACH, 0) : page], *on_page[page + 1 : page + 1 + REACH])
        furniture = {piece for piece, patterns in found.items() if patterns & nearby}
        furniture |= {piece for piece in found if len(sheets) > 1 and _is_page_number(piece, sheet)}
        kept.append([piece for piece in sheet.pieces if piece not in furniture])
    return kept if any(kept) else [sheet.pieces for sheet in sheets]


def _outermost(sheet: Sheet) -> Iterator[Piece]:
    """What lies in the top or bottom margin and stands clear of the body."""
    from_the_top = _levels(sheet.pieces)
    for levels in (from_the_top, from_the_top[::-1]):
        clear = 0
        for count, (level, inner) in enumerate(zip_longest(levels, levels[1:]), start=1):
            if not all(map(sheet.is_in_margin, level)):
                break
            if inner is None or _stands_clear(level, inner):
                clear = count
        yield from chain.from_iterable(levels[:clear])


def _number_at_foot(sheet: Sheet) -> Iterator[Piece]:
    """LaTeX prints it well above the margin. There it is a page's number only if it counts on from page to page."""
    for level in _levels(sheet.pieces)[-1:]:
        if len(level) == 1 and re.fullmatch(r"[0-9]{1,4}", level[0].text):
            yield level[0]


def _is_page_number(piece: Piece, sheet: Sheet) -> bool:
    return sheet.is_in_margin(piece) and bool(_ONLY_PAGE_NUMBER.fullmatch(piece.text))


def _levels(pieces: Sequence[Piece]) -> list[list[Piece]]:
    levels: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: -piece.area.top):
        if levels and levels[-1][0].area.is_level_with(piece.area):
            levels[-1].append(piece)
        else:
            levels.append([piece])
    return levels


def _stands_clear(level: Sequence[Piece], inner: Sequence[Piece]) -> bool:
    """The rows of a table stand further apart than lines do, and their cells may well repeat from page to page."""
    is_row = 1 < len(level) <= len(inner) and abs(level[0].size - inner[0].size) < 0.5
    return abs(level[0].area.top - inner[0].area.top) > (3.2 if is_row else 1.8) * level[0].size


def _patterns(piece: Piece, page: int, body_size: float) -> Iterator[tuple[str, int]]:
    """What is the same on two pages if the piece repeats, as it stands or with a number that counts the pages."""
    text, size = piece.text, round(piece.size)
    yield text, size
    # A numbered heading or sentence is content, however alike the next page's is.
    is_content = piece.size > body_size * 1.1 or piece.bold or text.endswith(".")
    if not is_content:
        for number in re.finditer(r"[0-9]{1,4}", text):
            yield f"{text[: number.start()]}<page{int(number[0]) - page:+}>{text[number.end() :]}", size
