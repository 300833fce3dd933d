"""Reads a PowerPoint deck. Each slide is a page."""

import io
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from grounded.knowledge.formats.numbering import numeral
from grounded.knowledge.formats.office import comments_in, office_package, repacked
from grounded.knowledge.formats.rows import markdown_table
from grounded.knowledge.formats.suffixes import OnPage
from grounded.knowledge.formats.tidy import normalised, opening_heading, paginated
from grounded.knowledge.formats.transcriber import Appearance, Transcriber, in_font
from grounded.knowledge.types import Extract

_FURNITURE = (PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE)
_BULLETED = (PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT)
_NUMBER_STYLES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}


def read_slides(data: bytes, on_page: OnPage) -> Extract:
    package, transcriber = office_package(data, ".pptx"), Transcriber()
    deck = Presentation(io.BytesIO(repacked(package)))
    writer = _SlideWriter(transcriber, deck.slide_width or 0, deck.slide_height or 0)
    pages = []
    for number, slide in enumerate(deck.slides, start=1):
        pages.append(writer.slide(slide, number))
        on_page(number, len(deck.slides))
    for comment in comments_in(package):
        transcriber.leave_out("comment", comment)
    text, starts = paginated(pages)
    return transcriber.finished(Extract(text=text, title=opening_heading(text), page_starts=starts))


class _SlideWriter:
    def __init__(self, transcriber: Transcriber, width: int, height: int) -> None:
        self._transcriber = transcriber
        self._width, self._height = width, height

    def slide(self, slide: Any, number: int) -> str:
        if slide.element.get("show") in ("0", "false"):
            return self._transcriber.written("hidden", _words(slide.element))
        # The audience never sees the speaker's notes.
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
            self._transcriber.leave_out("comment", notes.text)
        title = slide.shapes.title
        heading = " ".join(self._plain(title.text_frame).split()) if title else ""
        shapes = [shape for shape in slide.shapes if shape != title and not self._is_off_the_slide(shape)]
        body = "\n\n".join(filter(None, self._blocks(shapes)))
        if not heading and not body:
            return ""
        # Without a heading of its own, a slide would be taken for more of the one before.
        marks = "#" if number == 1 and heading else "##"
        return normalised(f"{marks} {heading or f'Slide {number}'}\n\n{body}").strip()

    def _is_off_the_slide(self, shape: Any) -> bool:
        left, top, width, height = (side or 0 for side in (shape.left, shape.top, shape.width, shape.height))
        is_off = left > self._width or top > self._height or left + width < 0 or top + height < 0
        if is_off:
            self._transcriber.leave_out("hidden", _words(shape.element))
        return bool(is_off)

    def _blocks(self, shapes: Iterable[Any]) -> Iterator[str]:
        for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
            kind = shape.placeholder_format.type if shape.is_placeholder else None
            if shape.element.xpath("./*/p:cNvPr[@hidden='1' or @hidden='true']"):
                self._transcriber.leave_out("hidden", _words(shape.element))
            elif isinstance(shape, GroupShape):
                yield from self._blocks(shape.shapes)
            elif shape.has_text_frame and kind not in _FURNITURE:
                yield "\n".join(self._lines(shape.text_frame, is_list=kind in _BULLETED)).strip()
            elif getattr(shape, "has_table", False):
                yield self._table(shape.table)
            elif shape.element.xpath(".//a:graphicData"):
                self._transcriber.leave_out("unknown", f"A chart or a diagram: {shape.name}")

    def _lines(self, frame: Any, *, is_list: bool) -> Iterator[str]:
        counts: dict[int, int] = {}
        for paragraph in frame.paragraphs:
            element, level = paragraph._p, paragraph.level
            if not (text := self._paragraph(element)):
                continue
            counts = {depth: count for depth, count in counts.items() if depth <= level}
            if (scheme := element.find("{*}pPr/{*}buAutoNum")) is not None:
                counts[level] = counts.get(level, int(scheme.get("startAt", 1)) - 1) + 1
                style = _NUMBER_STYLES.get(scheme.get("type", "")[:7], "")
                yield f"{'   ' * level}{'- ' if style else ''}{numeral(counts[level], style)}. {text}"
            elif element.xpath("a:pPr/a:buChar") or (is_list and not element.xpath("a:pPr/a:buNone")):
                yield f"{'  ' * level}- {text}"
            else:
                yield f"\n{text}\n"

    def _table(self, table: Any) -> str:
        rows = [[self._plain(cell.text_frame) for cell in row.cells] for row in table.rows]
        for top, row in enumerate(table.rows):
            for left, cell in enumerate(row.cells):
                for spanned in rows[top : top + cell.span_height] if cell.is_merge_origin else ():
                    spanned[left : left + cell.span_width] = [rows[top][left]] * cell.span_width
        return markdown_table(rows)

    def _plain(self, frame: Any) -> str:
        return " ".join(self._paragraph(paragraph._p) for paragraph in frame.paragraphs)

    def _paragraph(self, paragraph: Any) -> str:
        runs = groupby(paragraph.xpath("a:r | a:br | a:fld"), key=_appearance)
        pieces = (self._transcriber.written(look, "".join(map(_run_text, alike))) for look, alike in runs)
        return " ".join("".join(pieces).split())


def _appearance(run: Any) -> Appearance | None:
    properties = run.find("{*}rPr")
    if properties is None:
        return None
    if properties.find("{*}noFill") is not None and properties.find("{*}ln") is None:
        return "hidden"
    if properties.get("strike", "noStrike") != "noStrike":
        return "struck"
    return "raised" if float(properties.get("baseline", "0").rstrip("%")) > 0 else None


def _run_text(run: Any) -> str:
    text = run.findtext("{*}t", " ")
    font = run.find("{*}rPr/{*}latin" if text < "\uf000" else "{*}rPr/{*}sym")
    return in_font(text, None if font is None else font.get("typeface"))


def _words(element: Any) -> str:
    return " ".join(words.text or "" for words in element.iter("{*}t"))
