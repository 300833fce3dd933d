"""What lies on a PDF's page in a layer of its own: the fields of a form, and reviewers' marks."""

import ctypes
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field

import pypdfium2 as pdfium
from pypdfium2 import raw

from grounded.knowledge.formats.layout.shapes import Rectangle
from grounded.knowledge.formats.transcriber import Transcriber, box

_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_UNSHOWN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


@dataclass
class Annotations:
    strikes: list[Rectangle] = field(default_factory=list)
    """Lines that cross words out, if there are words below them."""
    boxes: list[tuple[str, Rectangle]] = field(default_factory=list)


def flattened(pdf: pdfium.PdfDocument, index: int, transcriber: Transcriber) -> tuple[pdfium.PdfPage, Annotations]:
    """The page with what was typed into its fields as text. Flattening would do the same for a reviewer's note."""
    page, marks = pdf[index], Annotations()
    if not (count := raw.FPDFPage_GetAnnotCount(page)):
        return page, marks
    with closing(page):
        unwanted = [number for number in range(count) if not _is_text_field(page, number, marks, transcriber)]
        for number in reversed(unwanted):
            raw.FPDFPage_RemoveAnnot(page, number)
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    return pdf[index], marks


def _is_text_field(page: pdfium.PdfPage, number: int, marks: Annotations, transcriber: Transcriber) -> bool:
    """Takes note of what any other annotation says."""
    annotation, form = raw.FPDFPage_GetAnnot(page, number), page.formenv
    try:
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if raw.FPDFAnnot_GetFlags(annotation) & _UNSHOWN or kind in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
            return False
        if kind == raw.FPDF_ANNOT_WIDGET:
            if not form or raw.FPDFAnnot_GetFormFieldType(form, annotation) not in _BOXES:
                return True
            marks.boxes.append((box(is_ticked=bool(raw.FPDFAnnot_IsChecked(form, annotation))), _area(annotation)))
        elif kind == raw.FPDF_ANNOT_STRIKEOUT:
            marks.strikes += (area.middle_line() for area in list(_lines(annotation)) or [_area(annotation)])
        transcriber.leave_out("comment", "" if kind == raw.FPDF_ANNOT_WIDGET else _contents(annotation))
        return False
    finally:
        raw.FPDFPage_CloseAnnot(annotation)


def _area(annotation: raw.FPDF_ANNOTATION) -> Rectangle:
    area = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, area)
    return Rectangle.between((area.left, area.bottom), (area.right, area.top))


def _lines(annotation: raw.FPDF_ANNOTATION) -> Iterator[Rectangle]:
    for number in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        quad = raw.FS_QUADPOINTSF()
        raw.FPDFAnnot_GetAttachmentPoints(annotation, number, quad)
        yield Rectangle.between((quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3), (quad.x4, quad.y4))


def _contents(annotation: raw.FPDF_ANNOTATION) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, b"Contents", None, 0)
    text = ctypes.create_string_buffer(size)
    raw.FPDFAnnot_GetStringValue(annotation, b"Contents", ctypes.cast(text, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return text.raw.decode("utf-16-le", "ignore").rstrip("\0")
