"""Takes the text of a PDF from PDFium, as pieces of lines with their places on the page."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
from pypdfium2 import raw

from grounded.knowledge.formats.layout.document import laid_out
from grounded.knowledge.formats.layout.lines import pieces_of
from grounded.knowledge.formats.layout.shapes import Piece, Rectangle, Sheet
from grounded.knowledge.formats.suffixes import OnPage
from grounded.knowledge.types import Extract, UnreadableError

MOST_PAGES = 5_000
SCAN_ADVICE = "Run the file through OCR, or add the original document."

_LINE_END_HYPHEN = "\x02"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?")
_BOLD_NAME = re.compile(rb"bold|black|heavy|medi\b|cmbx", re.IGNORECASE)
_MONOSPACED_NAME = re.compile(rb"courier|mono(?!type)|consol|menlo|monaco|cmtt|nimbusmon", re.IGNORECASE)


def read_pdf(data: bytes, on_page: OnPage) -> Extract:
    sheets, unread = [], []
    with closing(_opened(data)) as pdf:
        if len(pdf) > MOST_PAGES:
            raise UnreadableError(f"The PDF has {len(pdf):,} pages, and the limit is {MOST_PAGES:,}. Split it.")
        for number in range(1, len(pdf) + 1):
            with closing(_with_typed_text(pdf, number - 1)) as page:
                sheet = _sheet_of(page)
                if _is_unread(page, sheet):
                    unread.append(number)
            sheets.append(sheet)
            on_page(number, len(pdf))
    extract = laid_out(sheets)
    if unread and (len(unread) == len(sheets) or not extract.text):
        raise UnreadableError(f"{_scans(unread)}, so the PDF has no text to read. {SCAN_ADVICE}")
    warnings = (f"{_scans(unread)}, left unread. {SCAN_ADVICE}",) if unread else ()
    return extract.model_copy(update={"warnings": warnings})


def _opened(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError(
                "The PDF is protected by a password. Save a copy without one and add that."
            ) from error
        if b"%PDF-" not in data[:1024]:
            raise UnreadableError("This is not a PDF, whatever its name. Download or export it again.") from error
        raise UnreadableError("The PDF is damaged or cut off. Download or export it again.") from error


def _with_typed_text(pdf: pdfium.PdfDocument, index: int) -> pdfium.PdfPage:
    """What was typed into a form or onto the page lies in a layer of its own, until the page is flattened."""
    page = pdf[index]
    if not raw.FPDFPage_GetAnnotCount(page):
        return page
    with closing(page):
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    return pdf[index]


def _scans(pages: list[int]) -> str:
    if len(pages) == 1:
        return f"Page {pages[0]} is a scan or a picture"
    more = f" and {len(pages) - 50} more" if len(pages) > 50 else ""
    return f"Pages {', '.join(map(str, pages[:50]))}{more} are scans or pictures"


def _is_unread(page: pdfium.PdfPage, sheet: Sheet) -> bool:
    """A blank page is not; a scan is, even with a page number stamped on it."""
    words = [word for piece in sheet.pieces for word in piece.text.split() if any(map(str.isalpha, word))]
    if sum(map(len, words)) > 60:
        return False
    pictures = [Rectangle(*image.get_bounds()) for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    if not words:
        return bool(pictures) or raw.FPDFPage_CountObjects(page) > 20
    in_margins = all(sheet.is_in_margin(piece) for piece in sheet.pieces)
    return in_margins and sum(picture.area for picture in pictures) > sheet.frame.area / 3


def _sheet_of(page: pdfium.PdfPage) -> Sheet:
    with closing(page.get_textpage()) as text_page:
        letters = _Letters(text_page)
        return Sheet(letters.upright(*page.get_bbox()), pieces_of(list(letters.words())))


class _Letters:
    """The characters of a page, turned so that most of them run from left to right."""

    def __init__(self, text_page: pdfium.PdfTextPage) -> None:
        self._page = text_page.raw
        codes = (raw.FPDFText_GetUnicode(self._page, index) for index in range(text_page.count_chars()))
        self._text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        starts = [word.start() for word in _WORD.finditer(self._text)]
        turns = Counter(round(math.atan2(m.b, m.a) / (math.pi / 2)) % 4 for m in map(self._matrix, starts[::10]))
        self._quarter_turns = turns.most_common(1)[0][0] if turns else 0

    def words(self) -> Iterator[Piece]:
        for word in _WORD.finditer(self._text):
            first, last = word.start(), word.end() - 1
            matrix = self._matrix(first)
            size = abs(raw.FPDFText_GetFontSize(self._page, first)) * math.hypot(matrix.c, matrix.d)
            area = self._area(first).around(self._area(last))
            # PDFium gives a character beyond the basic plane as two halves.
            text = word[0].encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\ufffd", "")
            if text:
                font = self._font(first)
                yield Piece(
                    text.replace(_LINE_END_HYPHEN, "-"),
                    area,
                    size if size > 1.5 else area.height,
                    bold=bool(_BOLD_NAME.search(font)),
                    monospaced=bool(_MONOSPACED_NAME.search(font)),
                )

    def upright(self, left: float, bottom: float, right: float, top: float) -> Rectangle:
        for _ in range(self._quarter_turns):
            left, bottom, right, top = bottom, -right, top, -left
        return Rectangle(left, bottom, right, top)

    def _area(self, index: int) -> Rectangle:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._page, index, box)
        return self.upright(box.left, box.bottom, box.right, box.top)

    def _matrix(self, index: int) -> raw.FS_MATRIX:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        return matrix

    def _font(self, index: int) -> bytes:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._page, index, name, len(name), None)
        return name.value
