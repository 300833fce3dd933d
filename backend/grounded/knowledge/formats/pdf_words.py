"""The words of a PDF's page, as someone who looks at it would read them."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

import pypdfium2 as pdfium
from pypdfium2 import raw

from grounded.knowledge.formats.layout.shapes import Piece, Rectangle
from grounded.knowledge.formats.pdf_drawing import Drawing, address_of, is_invisible
from grounded.knowledge.formats.pdf_layers import Annotations
from grounded.knowledge.formats.transcriber import Appearance, Transcriber, in_font

# In points.
SMALLEST_LEGIBLE = 2

_LINE_END_HYPHEN = "\x02"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?")
_BOLD_NAME = re.compile(r"bold|black|heavy|medi\b|cmbx", re.IGNORECASE)
_MONOSPACED_NAME = re.compile(r"courier|mono(?!type)|consol|menlo|monaco|cmtt|nimbusmon", re.IGNORECASE)


@dataclass(slots=True)
class _Run:
    """Letters of one word that look alike."""

    piece: Piece
    baseline: float
    starts_word: bool
    appearance: Appearance | None


class Words:
    """Places are turned so that most of the words run from left to right."""

    def __init__(self, text_page: pdfium.PdfTextPage, drawing: Drawing, marks: Annotations) -> None:
        self._page = text_page.raw
        self._drawing = drawing
        codes = (raw.FPDFText_GetUnicode(self._page, index) for index in range(text_page.count_chars()))
        self._text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        samples = [word.start() for word in _WORD.finditer(self._text)][::10]
        turns = Counter(round(math.atan2(m.b, m.a) / (math.pi / 2)) % 4 for m in map(self._matrix, samples))
        self.quarter_turns = turns.most_common(1)[0][0] if turns else 0
        self.are_laid_over_a_scan = sum(is_invisible(self._object(index)) for index in samples) > len(samples) / 2
        lines = (line.turned(self.quarter_turns) for line in (*marks.strikes, *drawing.thin_lines()))
        self._strikes = [line for line in lines if line.width > line.height * 1.5]
        self._boxes = [(text, area.turned(self.quarter_turns)) for text, area in marks.boxes]

    def read(self, transcriber: Transcriber) -> list[Piece]:
        words: list[Piece] = []
        last: _Run | None = None
        for appearance, alike in groupby(self._runs_with_raised(), key=lambda run: run.appearance):
            runs = list(alike)
            if appearance:
                text = "".join(" " * run.starts_word + run.piece.text for run in runs).strip()
                runs = _as_one(runs, transcriber.written(appearance, text), words)
            for run in runs:
                # The number of a footnote stands higher than the note's first word, and must not join it.
                falls = last and not last.appearance and last.baseline - run.baseline > run.piece.size * 0.2
                is_number = falls and last and last.piece.size < run.piece.size
                if words and (appearance == "raised" or not (run.starts_word or is_number)):
                    word = words[-1]
                    words[-1] = replace(word, text=word.text + run.piece.text, area=word.area.around(run.piece.area))
                else:
                    words.append(run.piece)
                last = run
        drawn = ((text, area.turned(self.quarter_turns)) for text, area in self._drawing.boxes() if words)
        for text, area in (*self._boxes, *(box for box in drawn if _is_unused(box[1], words, self._boxes))):
            _add_box(words, text, area)
        return words

    def _runs_with_raised(self) -> Iterator[_Run]:
        base: _Run | None = None
        reach = 0.0
        for run in self._runs():
            if base and not run.appearance and _is_raised(run, base, reach):
                run.appearance = "raised"
            elif not run.appearance:
                base = run
            reach = run.piece.area.right
            yield run

    def _runs(self) -> Iterator[_Run]:
        for word in _WORD.finditer(self._text):
            letters = range(*word.span())
            # Letters that differ in size or height belong to different objects.
            is_whole = self._address(letters[0]) == self._address(letters[-1])
            parts = [list(letters)] if is_whole else [list(alike) for _, alike in groupby(letters, key=self._address)]
            for part in parts:
                yield from self._runs_of(part[0], part[-1], word.start())

    def _runs_of(self, first: int, last: int, word_start: int) -> Iterator[_Run]:
        matrix, font, area = self._matrix(first), self._font(first), self._area(first, last)
        size = abs(raw.FPDFText_GetFontSize(self._page, first)) * math.hypot(matrix.c, matrix.d)
        size, baseline = size if size > 1.5 else area.height, self._baseline(first)
        text_object = self._object(first)
        is_hidden = bool(text_object) and self._drawing.hides(text_object, area.turned(-self.quarter_turns))
        is_hidden = is_hidden or size < SMALLEST_LEGIBLE
        low, high = baseline + size * 0.12, baseline + size * 0.55
        strikes = [
            one for one in self._strikes if low < (one.top + one.bottom) / 2 < high and one.shared_width(area) > 0
        ]

        def is_struck(index: int) -> bool:
            letter = self._area(index, index)
            return any(strike.shared_width(letter) > letter.width / 2 for strike in strikes)

        for struck, alike in groupby(range(first, last + 1), key=is_struck if strikes else lambda _: False):
            start, *_, end = [*alike] * 2
            # PDFium gives a character beyond the basic plane as two halves.
            text = self._text[start : end + 1].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            if text := in_font(text.replace("\ufffd", "").replace(_LINE_END_HYPHEN, "-"), font):
                looks = bool(_BOLD_NAME.search(font)), bool(_MONOSPACED_NAME.search(font))
                piece = Piece(text, self._area(start, end) if strikes else area, size, *looks)
                yield _Run(
                    piece, baseline, start == word_start, "hidden" if is_hidden else "struck" if struck else None
                )

    def _area(self, first: int, last: int) -> Rectangle:
        corners = []
        for index in {first, last}:
            box = raw.FS_RECTF()
            raw.FPDFText_GetLooseCharBox(self._page, index, box)
            corners += [(box.left, box.bottom), (box.right, box.top)]
        return Rectangle.between(*corners).turned(self.quarter_turns)

    def _baseline(self, index: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._page, index, x, y)
        return Rectangle(x.value, y.value, x.value, y.value).turned(self.quarter_turns).bottom

    def _object(self, index: int) -> raw.FPDF_PAGEOBJECT:
        return raw.FPDFText_GetTextObject(self._page, index)

    def _address(self, index: int) -> int:
        return address_of(self._object(index))

    def _matrix(self, index: int) -> raw.FS_MATRIX:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        return matrix

    def _font(self, index: int) -> str:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._page, index, name, len(name), None)
        return name.value.decode("latin-1")


def _is_raised(run: _Run, base: _Run, reach: float) -> bool:
    """`reach` is where the letters before it end."""
    size = base.piece.size
    is_next = abs(run.piece.area.left - reach) < size * 0.2 and base.piece.area.is_level_with(run.piece.area)
    return is_next and size * 0.18 < run.baseline - base.baseline < size * 0.7 and run.piece.size <= size


def _as_one(runs: list[_Run], text: str, words: list[Piece]) -> list[_Run]:
    """Where words are left out, the one before takes their room, or the gap would pass for the edge of a column."""
    first, last = runs[0], runs[-1]
    if text:
        return [replace(first, piece=replace(first.piece, text=text, area=first.piece.area.around(last.piece.area)))]
    for run in runs if words else ():
        word, area = words[-1], run.piece.area
        if word.area.is_level_with(area) and 0 <= area.right - word.area.right < area.width + word.size * 0.6:
            words[-1] = replace(word, area=word.area._replace(right=area.right))
    return []


def _is_unused(square: Rectangle, words: list[Piece], fields: list[tuple[str, Rectangle]]) -> bool:
    """A drawn square is a box of its own unless it frames a field or a word, or no word stands beside it."""
    middle = square.inset(square.width / 4, square.width / 4)
    frames = any(middle.overlaps(area) for area in (*(word.area for word in words), *(area for _, area in fields)))
    return not frames and any(word.area.is_level_with(square) for word in words)


def _add_box(words: list[Piece], text: str, area: Rectangle) -> None:
    """Among the words of its line, where it stands."""
    level = [place for place, word in enumerate(words) if word.area.is_level_with(area)]
    if not level:
        return
    before = [place for place in level if words[place].area.left < area.left]
    after = [place for place in level if place not in before]
    place = min(after, key=lambda one: words[one].area.left) if after else before[-1]
    beside = words[place]
    # A label often stands a little further from its box than a word does from the next.
    right = beside.area.left - beside.size / 3 if 0 < beside.area.left - area.right < beside.size * 2 else area.right
    line = beside.area._replace(left=area.left, right=right)
    words.insert(place if after else place + 1, replace(beside, text=text, area=line))
