"""What is drawn on a PDF's page besides its letters, and whether a word can be seen among it."""

import ctypes
from collections.abc import Iterator
from functools import cached_property

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from grounded.knowledge.formats.layout.shapes import Rectangle
from grounded.knowledge.formats.pictures import bounded_scale
from grounded.knowledge.formats.transcriber import box

THICKEST_STRIKE = 3
BOX_SIDES = (7, 18)
# In levels of grey, of which there are 256.
LEAST_CONTRAST = 16
LIGHT = 200


def address_of(page_object: raw.FPDF_PAGEOBJECT) -> int:
    return ctypes.cast(page_object, ctypes.c_void_p).value or 0


def on_bitmap(area: Rectangle, converter: pdfium.PdfPosConv) -> Rectangle:
    return Rectangle.between(converter.to_bitmap(area.left, area.bottom), converter.to_bitmap(area.right, area.top))


class Drawing:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page
        self._frame = Rectangle(*page.get_bbox())
        self.pictures: list[Rectangle] = []
        self.paths: list[Rectangle] = []
        self._covers: list[Rectangle] = []
        self._covers_below: dict[int, int] = {}
        self._faint: set[int] = set()
        for one in page.get_objects():
            if one.type == raw.FPDF_PAGEOBJ_TEXT:
                self._covers_below[address_of(one.raw)] = len(self._covers)
                if _may_be_unseen(one.raw):
                    self._faint.add(address_of(one.raw))
            elif one.type in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH):
                area = _on_page(one)
                (self.pictures if one.type == raw.FPDF_PAGEOBJ_IMAGE else self.paths).append(area)
                if min(area.width, area.height) > THICKEST_STRIKE:
                    self._covers.append(area)

    def thin_lines(self) -> list[Rectangle]:
        return [path for path in self.paths if min(path.width, path.height) <= THICKEST_STRIKE]

    def hides(self, text_object: raw.FPDF_PAGEOBJECT, area: Rectangle) -> bool:
        """Whether a word leaves no trace on the page, as when it is white on white, or blacked out.

        Only a word with a reason to be unseen is looked at, since a font that this machine lacks leaves none either.
        """
        if not self._frame.overlaps(area):
            return True
        address = address_of(text_object)
        above = self._covers[self._covers_below.get(address, 0) :]
        x, y = (area.left + area.right) / 2, (area.bottom + area.top) / 2
        is_covered = any(cover.left < x < cover.right and cover.bottom < y < cover.top for cover in above)
        if not (is_covered or address in self._faint):
            return False
        darkest, lightest = self._levels(area.inset(area.width * 0.1, area.height * 0.3))
        # A hyphen or a full stop may lie outside the middle of its line.
        return lightest - darkest < LEAST_CONTRAST and area.width > area.height * 0.4

    def boxes(self) -> Iterator[tuple[str, Rectangle]]:
        """Small empty squares, and those of their size with something in them. Any other may be a bullet or an icon."""
        low, high = BOX_SIDES
        squares: list[Rectangle] = []
        for path in self.paths:
            # A box may be drawn twice: its background, then its outline.
            is_square = low <= path.width <= high and abs(path.width - path.height) < 1
            if is_square and not any(path.inset(2, 2).overlaps(square) for square in squares[-3:]):
                squares.append(path)
        inside = {square: self._levels(square.inset(square.width / 4, square.width / 4)) for square in squares}
        empty = [square for square in squares if inside[square][0] > LIGHT >= self._levels(square.inset(-1, -1))[0]]
        for square, (darkest, lightest) in inside.items():
            is_ticked = lightest - darkest > 60 and any(abs(square.width - other.width) < 1.5 for other in empty)
            if is_ticked or square in empty:
                yield box(is_ticked=is_ticked), square

    def _levels(self, area: Rectangle) -> tuple[float, float]:
        picture, converter = self._rendered
        left, top, right, bottom = on_bitmap(area, converter)
        return picture.crop((left, top, right + 1, bottom + 1)).getextrema()  # type: ignore[return-value]

    @cached_property
    def _rendered(self) -> tuple[Image.Image, pdfium.PdfPosConv]:
        bitmap = self._page.render(scale=bounded_scale(1.5, *self._page.get_size()), grayscale=True)
        return bitmap.to_pil().convert("L"), bitmap.get_posconv(self._page)


def is_invisible(text_object: raw.FPDF_PAGEOBJECT) -> bool:
    """As the text is that a scanner lays over its picture of the page."""
    return bool(raw.FPDFTextObj_GetTextRenderMode(text_object) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _may_be_unseen(text_object: raw.FPDF_PAGEOBJECT) -> bool:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFPageObj_GetFillColor(text_object, red, green, blue, alpha)
    is_faint = min(red.value, green.value, blue.value) > LIGHT or alpha.value < LEAST_CONTRAST
    return is_faint or is_invisible(text_object) or _is_in_a_layer(text_object)


def _is_in_a_layer(text_object: raw.FPDF_PAGEOBJECT) -> bool:
    """A layer may be switched off."""
    name, size = (raw.FPDF_WCHAR * 8)(), ctypes.c_ulong()
    for number in range(raw.FPDFPageObj_CountMarks(text_object)):
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(text_object, number), name, ctypes.sizeof(name), size)
        if name[:3] == [ord("O"), ord("C"), 0]:
            return True
    return False


def _on_page(page_object: pdfium.PdfObject) -> Rectangle:
    bounds = page_object.get_bounds()
    while page_object := page_object.container:
        bounds = page_object.get_matrix().on_rect(*bounds)
    return Rectangle(*bounds)
