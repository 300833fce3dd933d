"""Reads a PDF's pages with PDFium, and those that are scans with OCR."""

from contextlib import closing
from dataclasses import dataclass

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from grounded.knowledge.formats import ocr
from grounded.knowledge.formats.layout.document import laid_out
from grounded.knowledge.formats.layout.lines import pieces_of
from grounded.knowledge.formats.layout.shapes import Piece, Rectangle, Sheet
from grounded.knowledge.formats.pdf_drawing import Drawing, on_bitmap
from grounded.knowledge.formats.pdf_layers import flattened
from grounded.knowledge.formats.pdf_words import Words
from grounded.knowledge.formats.pictures import bounded_scale
from grounded.knowledge.formats.suffixes import OnPage, is_pdf
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.types import Extract, UnreachedError, UnreadableError

MOST_PAGES = 5_000
ILLEGIBLE = "OCR found no text that it could read. Scan it again, or add the original document."
LONGEST_STAMP = 200
# In pixels to a point, of which an inch has 72.
OCR_SCALE = 300 / 72
SHOWN_SCALE = 2.3


@dataclass(frozen=True)
class _Page:
    words: list[Piece]
    sheet: Sheet
    quarter_turns: int
    drawing: Drawing
    has_text_of_a_scanner: bool

    @property
    def is_mostly_a_picture(self) -> bool:
        """A blank page is not. A scan is, even with a line stamped on it."""
        letters = sum(character.isalpha() for word in self.words for character in word.text)
        if self.has_text_of_a_scanner or letters > LONGEST_STAMP:
            return False
        if not letters:
            return bool(self.drawing.pictures) or len(self.drawing.paths) > 20
        return sum(picture.area for picture in self.drawing.pictures) > self.sheet.frame.area / 3


def read_pdf(data: bytes, on_page: OnPage, transcriber: Transcriber) -> Extract:
    sheets, scanned, unread = [], [], []
    with closing(_opened(data)) as pdf:
        if len(pdf) > MOST_PAGES:
            raise UnreadableError(f"The PDF has {len(pdf):,} pages, and the limit is {MOST_PAGES:,}. Split it.")
        for number in range(1, len(pdf) + 1):
            page = _read_page(pdf, number, transcriber)
            scan = _scan_of(data, number, page)
            sheets.append(ocr.sheet_of(scan, transcriber) if scan else page.sheet)
            if scan or page.has_text_of_a_scanner:
                scanned.append(number)
            # Where OCR has looked and found nothing more, the picture is the background of the page's own words.
            elif page.is_mostly_a_picture and (not ocr.engine() or all(map(page.sheet.is_in_margin, page.words))):
                unread.append(number)
            on_page(number, len(pdf))
    extract, advice = laid_out(sheets), ILLEGIBLE if ocr.engine() else ocr.NO_ENGINE
    if unread and (len(unread) == len(sheets) or not extract.text):
        failure = UnreadableError if ocr.engine() else UnreachedError
        raise failure(f"{_scans(unread)}, so the PDF has no text to read. {advice}")
    warnings = (f"{_scans(unread)}, left unread. {advice}",) if unread else ()
    return transcriber.finished(extract.model_copy(update={"warnings": warnings, "scanned_pages": tuple(scanned)}))


def picture_and_words(data: bytes, number: int) -> tuple[Image.Image, list[tuple[str, Rectangle]]]:
    """A page as it looks, and its words with their places in pixels."""
    with closing(_opened(data)) as pdf:
        page = _read_page(pdf, number, Transcriber())
    if scan := _scan_of(data, number, page):
        return scan.picture, [(word.text, word.area) for word in scan.words]
    # Reading took the boxes and the reviewers' marks off the page, so it is opened afresh.
    with closing(_opened(data)) as pdf, closing(pdf[number - 1]) as shown:
        bitmap = shown.render(scale=bounded_scale(SHOWN_SCALE, *shown.get_size()))
        converter = bitmap.get_posconv(shown)
        words = [(word.text, on_bitmap(word.area.turned(-page.quarter_turns), converter)) for word in page.words]
        return bitmap.to_pil().convert("RGB"), words


def _read_page(pdf: pdfium.PdfDocument, number: int, transcriber: Transcriber) -> _Page:
    page, marks = flattened(pdf, number - 1, transcriber)
    with closing(page), closing(page.get_textpage()) as text_page:
        drawing = Drawing(page)
        found = Words(text_page, drawing, marks)
        words = found.read(transcriber)
        sheet = Sheet(Rectangle(*page.get_bbox()).turned(found.quarter_turns), pieces_of(words))
        return _Page(words, sheet, found.quarter_turns, drawing, bool(words) and found.are_laid_over_a_scan)


def _scan_of(data: bytes, number: int, page: _Page) -> ocr.Scan | None:
    """None unless the page's picture holds words that its text lacks."""
    if not page.is_mostly_a_picture or not ocr.engine():
        return None
    # PDFium keeps every picture that it has drawn until the document is closed.
    with closing(_opened(data)) as pdf, closing(pdf[number - 1]) as shown:
        bitmap = shown.render(scale=bounded_scale(OCR_SCALE, *shown.get_size()), grayscale=True, draw_annots=False)
        scan = ocr.recognised(bitmap.to_pil().convert("L"))
    return scan if len(scan.words) > len(page.words) + 2 else None


def _opened(data: bytes) -> pdfium.PdfDocument:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError(
                "The PDF is protected by a password. Save a copy without one and add that."
            ) from error
        if not is_pdf(data):
            raise UnreadableError("This is not a PDF, whatever its name. Download or export it again.") from error
        raise UnreadableError("The PDF is damaged or cut off. Download or export it again.") from error
    # This draws the value of a field whose look the file does not hold.
    pdf.init_forms()
    return pdf


def _scans(pages: list[int]) -> str:
    if len(pages) == 1:
        return f"Page {pages[0]} is a scan or a picture"
    more = f" and {len(pages) - 50} more" if len(pages) > 50 else ""
    return f"Pages {', '.join(map(str, pages[:50]))}{more} are scans or pictures"
