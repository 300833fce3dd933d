"""Reads the words in a picture with Tesseract, and places them as a PDF's would be."""

import io
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse, pairwise
from pathlib import Path
from statistics import mean, median

from lxml import etree
from PIL import Image, ImageFilter, ImageOps, ImageStat

from grounded.knowledge.formats.layout.lines import pieces_of
from grounded.knowledge.formats.layout.shapes import Piece, Rectangle, Sheet
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.types import UnreachedError

NO_ENGINE = "Install Tesseract to have it read by OCR, or add the original document."
# Tesseract's confidence runs to 100.
LIKELY = 60
LEGIBLE = 55
NOISE = 30
BODY_SIZE = 11
WORDS_A_LINE_OF_PROSE = 4.5
SECOND_SCALE = 0.7
SMUDGE = "…"
# In heights of a line.
WIDEST_SMUDGE = 6
# The parser gives a page up sooner. This ends a Tesseract that hangs after the server has been killed.
LONGEST_SECONDS = 450

# OCR takes "10" for "lO" and "50" for "SO", so such a word may be a figure too.
_FIGURE = re.compile(rf".*[\d$€£¥%].*|[lIOSB]{{2,}}\W?|{SMUDGE}")
_AMOUNT = re.compile(r"[$€£¥%]|\d+(?:[.,]\d+)*")


@dataclass(frozen=True, slots=True)
class ScannedWord:
    text: str
    confidence: float
    area: Rectangle
    """In pixels, counted from the top."""
    baseline: float
    slope: float
    size: float
    block: int
    line: int


@dataclass(frozen=True)
class Scan:
    picture: Image.Image
    """Turned upright."""
    words: Sequence[ScannedWord]


def engine() -> str | None:
    """A conda environment has it beside Python, whether or not that is on the PATH."""
    return shutil.which("tesseract") or shutil.which("tesseract", path=Path(sys.executable).parent)


def recognised(picture: Image.Image) -> Scan:
    """Has no words if the picture is a photograph, or too poor to read."""
    hocr = _whole_page(picture)
    words = list(_words(hocr))
    if words and (not _is_legible(words) or hocr.count(b"textangle") * 2 > words[-1].line):
        turn = re.search(rb"Rotate: ([1-9]\d+)", _tesseract(picture, "--psm", "0", check=False))
        if turn:
            picture = picture.rotate(-int(turn[1]), expand=True)
            words = list(_words(_whole_page(picture)))
    return Scan(picture, list(_with_smudges(words, picture)) if _is_legible(words) else [])


def sheet_of(scan: Scan, transcriber: Transcriber) -> Sheet:
    """Straightened, and scaled so that the body has one size on every page, whatever the resolution."""
    usual = median(word.size for word in scan.words)
    slope, scale = median(word.slope for word in scan.words), BODY_SIZE / usual
    unclear = _unclear_figures(scan)

    def placed(word: ScannedWord) -> Piece:
        # A size is estimated from a line's letters, so only a marked difference is a real one.
        size = BODY_SIZE if 0.7 < word.size / usual < 1.3 else word.size * scale
        left, right = word.area.left * scale, word.area.right * scale
        baseline = (scan.picture.height - word.baseline + slope * word.area.left) * scale
        figure = word.text.rstrip(".,;:") if word in unclear else ""
        text = transcriber.written("unclear", figure) + word.text[len(figure) :]
        return Piece(text, Rectangle(left, baseline - size * 0.2, right, baseline + size * 0.8), size, False, False)

    frame = Rectangle(0, 0, scan.picture.width * scale, scan.picture.height * scale)
    words = [(word, placed(word)) for word in scan.words if word.confidence >= NOISE or word.text.strip("|_—~=‘")]
    return Sheet(frame, pieces_of(_in_rows(words)))


def _unclear_figures(scan: Scan) -> set[ScannedWord]:
    """Tesseract can be 95% confident of a misread figure, but seldom makes the same mistake at another size."""
    figures = [word for word in scan.words if _FIGURE.fullmatch(word.text)]
    again = _read_again(scan, {figure.line for figure in figures}) if figures else []

    def is_confirmed(figure: ScannedWord) -> bool:
        middle = figure.area.inset(figure.area.width / 10, figure.area.height / 4)
        there = " ".join(text for text, area in again if area.overlaps(middle))
        return figure.confidence >= LIKELY and _AMOUNT.findall(there) == _AMOUNT.findall(figure.text)

    return set(filterfalse(is_confirmed, figures))


def _read_again(scan: Scan, lines: set[int]) -> list[tuple[str, Rectangle]]:
    """Those lines alone, smaller and unsharpened."""
    grey = scan.picture.convert("L")
    page = Image.new("L", grey.size, ImageStat.Stat(grey).median[0])
    for word in (word for word in scan.words if word.line in lines):
        left, top, right, bottom = map(round, word.area.inset(-word.size / 4, -word.size / 8))
        corners = max(left, 0), max(top, 0), min(right, grey.width), min(bottom, grey.height)
        page.paste(grey.crop(corners), corners)
    words = _words(_tesseract(ImageOps.scale(page, SECOND_SCALE), "--psm", "6", "hocr"))
    return [(word.text, Rectangle(*(side / SECOND_SCALE for side in word.area))) for word in words]


def _in_rows(words: Sequence[tuple[ScannedWord, Piece]]) -> list[Piece]:
    """Tesseract may read a table as it reads columns of prose, downward. Its cells are put back side by side."""
    lengths = Counter(word.block for word, _ in words)
    lines = Counter(block for block, _ in {(word.block, word.line) for word, _ in words})
    cells = [piece for word, piece in words if lengths[word.block] / lines[word.block] < WORDS_A_LINE_OF_PROSE]
    ordered: dict[Piece, None] = {}
    for _, piece in words:
        if piece not in ordered:
            in_table = any(piece.area.is_level_with(cell.area) for cell in cells)
            row = [other for _, other in words if other.area.is_level_with(piece.area)] if in_table else [piece]
            ordered |= dict.fromkeys(sorted(row, key=lambda one: one.area.left))
    return list(ordered)


def _with_smudges(words: Sequence[ScannedWord], picture: Image.Image) -> Iterator[ScannedWord]:
    """Tesseract passes over a blot without a word, and "within 30 days" would be read as "within days"."""
    grey = picture.convert("L")
    yield words[0]
    for before, word in pairwise(words):
        both = before.area.around(word.area)
        gap = both._replace(left=before.area.right, right=word.area.left)
        if before.line == word.line and word.size < gap.width < word.size * WIDEST_SMUDGE:
            line, between = (ImageStat.Stat(grey.crop(area)) for area in (both, gap))
            paper = line.median[0]
            if abs(between.mean[0] - paper) > abs(line.mean[0] - paper) * 0.7:
                yield replace(word, text=SMUDGE, confidence=0, area=gap.inset(word.size / 4, 0))
        yield word


def _is_legible(words: Sequence[ScannedWord]) -> bool:
    return any(word.text.isalnum() and len(word.text) > 2 for word in words) and (
        mean(word.confidence for word in words) >= LEGIBLE
    )


def _words(hocr: bytes) -> Iterator[ScannedWord]:
    page = etree.fromstring(hocr, etree.XMLParser(resolve_entities=False, recover=True))
    blocks = enumerate(page.iterfind(".//{*}div[@class='ocr_carea']"))
    lines = ((number, line) for number, block in blocks for line in block.iterfind("{*}p/{*}span"))
    for line_number, (block, line) in enumerate(lines, start=1):
        facts = _facts(line)
        start, top, _, bottom = facts["bbox"]
        slope, drop = facts.get("baseline", (0, 0))
        size = max(facts.get("x_size", [bottom - top])[0], 1)
        for word in line:
            if text := "".join(map(str, word.itertext())).strip():
                area, confidence = Rectangle(*_facts(word)["bbox"]), _facts(word)["x_wconf"][0]
                baseline = bottom + drop + slope * (area.left - start)
                yield ScannedWord(text, confidence, area, baseline, slope, size, block, line_number)


def _facts(element: etree._Element) -> dict[str, list[float]]:
    facts = (fact.split() for fact in element.get("title", "").split(";"))
    return {name: [float(value) for value in values] for name, *values in facts}


def _whole_page(picture: Image.Image) -> bytes:
    return _tesseract(picture.filter(ImageFilter.UnsharpMask(radius=4)), "--psm", "3", "hocr")


def _tesseract(picture: Image.Image, *options: str, check: bool = True) -> bytes:
    """Through pipes, so that a customer's screenshot never lies on the disk. One thread leaves room for questions."""
    file = io.BytesIO()
    picture.save(file, "PPM")
    # At a higher resolution, Tesseract erases small letters that run together, as it would a ruled line.
    command = [engine() or "tesseract", "stdin", "stdout", "--dpi", "150", *options]
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(command, input=file.getvalue(), capture_output=True, env=environment, timeout=LONGEST_SECONDS)
    if check and (done.returncode or not done.stdout):
        cause = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise UnreachedError(f"Tesseract failed on it. {cause}".strip())
    return done.stdout
