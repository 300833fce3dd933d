"""A page of a PDF or a scan as a picture, with a quote marked on it."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from PIL import Image, ImageChops, ImageDraw

from grounded.knowledge.formats import ocr, pdf, pictures
from grounded.knowledge.formats.layout.shapes import Rectangle
from grounded.knowledge.formats.suffixes import is_picture
from grounded.knowledge.formats.tidy import normalised
from grounded.knowledge.types import UNCLEAR, MarkedPage

LARGEST = (1400, 4000)
MARKER = (255, 228, 110)
# A broken word or an unclear figure differs between the page and its text.
WIDEST_GAP = 3

_TERM = re.compile(r"\w+")


def marked_page(data: bytes, number: int, quote: str) -> MarkedPage:
    """The page is read again, which spares storing the place of every word."""
    if is_picture(data):
        picture = pictures.opened(data)
        scan = ocr.recognised(picture) if quote and ocr.engine() else ocr.Scan(picture, [])
        picture, words = scan.picture, [(word.text, word.area) for word in scan.words]
    else:
        picture, words = pdf.picture_and_words(data, number)
    picture = picture.convert("RGB")
    ink = Image.new("RGB", picture.size, "white")
    strokes = _joined(_areas_of(quote, words))
    for area in strokes:
        margin = area.height / 5
        corners = area.left - margin, area.bottom - margin, area.right + margin, area.top + margin
        ImageDraw.Draw(ink).rectangle(corners, MARKER)
    marked, file = ImageChops.multiply(picture, ink), io.BytesIO()
    marked.thumbnail(LARGEST)
    marked.save(file, "PNG")
    # A picture's heights grow downward, so an area's `bottom` is its upper edge.
    mark_top = strokes[0].bottom / picture.height if strokes else None
    return MarkedPage(png=file.getvalue(), mark_top=mark_top)


def _areas_of(quote: str, words: Sequence[tuple[str, Rectangle]]) -> Iterator[Rectangle]:
    """The longest run of the quote's words on the page, and the runs that adjoin it."""
    terms = [(term, area) for text, area in words for term in _terms(text)]
    wanted = _terms(quote.replace(UNCLEAR, "_"))
    *runs, _ = SequenceMatcher(None, [term for term, _ in terms], wanted, autojunk=False).get_matching_blocks()
    longest, end = max(runs, key=lambda run: run.size, default=None), None
    for run in runs:
        if longest and (run.size > 2 or abs((run.a - run.b) - (longest.a - longest.b)) <= WIDEST_GAP):
            start = end if end is not None and run.a - end <= WIDEST_GAP else run.a
            end = run.a + run.size
            yield from (area for _, area in terms[start:end])


def _joined(areas: Iterable[Rectangle]) -> list[Rectangle]:
    """One stroke for the words that follow each other on a line."""
    strokes: list[Rectangle] = []
    for area in areas:
        if strokes and strokes[-1].is_level_with(area) and strokes[-1].shared_width(area) > -strokes[-1].height:
            strokes[-1] = strokes[-1].around(area)
        else:
            strokes.append(area)
    return strokes


def _terms(text: str) -> list[str]:
    return _TERM.findall(normalised(text).casefold())
