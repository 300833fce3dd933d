"""Reads a Word document, by way of HTML."""

import io
import posixpath
import re
from zipfile import ZipFile

import mammoth
from lxml import etree

from grounded.knowledge.formats.encodings import decoded
from grounded.knowledge.formats.html import markdown_of, parse_html
from grounded.knowledge.formats.mail import body_of, parse_mail
from grounded.knowledge.formats.office import comments_in, content_of, office_package, xml_of
from grounded.knowledge.formats.tidy import normalised, opening_heading, tidied
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.formats.word_outline import Outline
from grounded.knowledge.formats.word_runs import write_out_runs
from grounded.knowledge.formats.word_styles import WORD, Styles
from grounded.knowledge.types import Extract

WORD_COLUMNS = 63
LONGEST_HEADING = 120

_RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_CHOICE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name^='toc '] => !
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ul > li:fresh
p[style-name='List Bullet 2'] => ul|ol > li > ul > li:fresh
p[style-name='List Number 2'] => ul|ol > li > ul > li:fresh
"""
_SPARE_BULLET = re.compile(r"^( *)(?:- )+(?=- |\d{1,3}[.)] )", re.MULTILINE)
# Holds the place of an embedded file while Mammoth works. Unicode keeps the character for such use.
_EMBEDDED = re.compile("\ufdd0(\\d+)\ufdd0")


def read_word(data: bytes) -> Extract:
    transcriber = Transcriber()
    text = _markdown(data, transcriber)
    return transcriber.finished(Extract(text=text, title=opening_heading(text)))


def _markdown(data: bytes, transcriber: Transcriber) -> str:
    package = office_package(data, ".docx")
    embedded: list[str] = []
    converted = mammoth.convert_to_html(
        _simplified(package, transcriber, embedded),
        style_map=_STYLES,
        include_embedded_style_map=False,
        convert_image=lambda _: [],
    )
    for comment in comments_in(package):
        transcriber.leave_out("comment", comment)
    html = parse_html(converted.value)
    # Each item already has its number in its text.
    for numbered in html.find_all("ol"):
        numbered.name = "ul"
    text = _SPARE_BULLET.sub(r"\1", markdown_of(html, transcriber))
    text = _EMBEDDED.sub(lambda place: _embedded_text(package, embedded[int(place[1])], transcriber), text)
    return tidied(normalised(text))


def _simplified(package: ZipFile, transcriber: Transcriber, embedded: list[str]) -> io.BytesIO:
    """What Mammoth would miss or misread is rewritten as ordinary text. `embedded` gains the files' names."""
    copy, styles = io.BytesIO(), Styles(xml_of(package, "word/styles.xml"))
    with ZipFile(copy, "w") as simple:
        for name in dict.fromkeys(package.namelist()):
            if re.fullmatch(r"word/(?:document\d*|footnotes|endnotes)\.xml", name):
                part = xml_of(package, name)
                _lift_text_boxes(part)
                write_out_runs(part, styles, transcriber)
                _fill_late_rows(part)
                _write_out(Outline(styles, xml_of(package, "word/numbering.xml")), part)
                _hold_places(part, xml_of(package, f"word/_rels/{posixpath.basename(name)}.rels"), embedded)
                simple.writestr(name, etree.tostring(part))
            elif name.endswith((".xml", ".rels")):
                simple.writestr(name, content_of(package, name))
    return copy


def _hold_places(part: etree._Element, relationships: etree._Element, embedded: list[str]) -> None:
    """An `altChunk` is another file, which Word shows as a part of the document."""
    targets = {one.get("Id"): one.get("Target", "") for one in relationships}
    for chunk in list(part.iter(f"{WORD}altChunk")):
        target = posixpath.join("/word", targets.get(chunk.get(f"{_RELATIONSHIP}id"), ""))
        chunk.clear()
        chunk.tag = f"{WORD}p"
        etree.SubElement(etree.SubElement(chunk, f"{WORD}r"), f"{WORD}t").text = f"\ufdd0{len(embedded)}\ufdd0"
        embedded.append(posixpath.normpath(target).lstrip("/"))


def _embedded_text(package: ZipFile, name: str, transcriber: Transcriber) -> str:
    data = package.read(name) if name in package.namelist() else b""
    if not data or data.startswith(b"{\\rtf"):
        return transcriber.written("unknown", f"The embedded file {name}")
    if data.startswith(b"PK"):
        return _markdown(data, transcriber)
    if name.endswith((".mht", ".mhtml")):
        return body_of(parse_mail(data), transcriber)
    if name.endswith(".txt"):
        return decoded(data)
    page = parse_html(decoded(data))
    return markdown_of(page.body or page, transcriber)


def _write_out(outline: Outline, body: etree._Element) -> None:
    """Mammoth numbers no heading, and starts a list again after any paragraph that interrupts it."""
    for paragraph in list(body.iter(f"{WORD}p")):
        properties = paragraph.find(f"{WORD}pPr")
        if properties is None or properties.find(f"{WORD}rPr/{WORD}del") is not None:
            continue
        number, level = outline.number(paragraph), outline.heading_level(paragraph)
        text = "".join(words.text or "" for words in paragraph.iter(f"{WORD}t")).strip()
        if number and text:
            run = etree.Element(f"{WORD}r")
            etree.SubElement(run, f"{WORD}t").text = f"{number} "
            properties.addnext(run)
        if level and len(text) <= LONGEST_HEADING and not text.endswith("."):
            properties.insert(0, etree.Element(f"{WORD}pStyle", {f"{WORD}val": f"Heading{level}"}))


def _lift_text_boxes(body: etree._Element) -> None:
    # Word stores each box twice, the second time for older programs.
    for alternatives in list(body.iter(f"{_CHOICE}AlternateContent")):
        if alternatives.find(f"{_CHOICE}Choice//{WORD}txbxContent") is not None:
            for fallback in alternatives.findall(f"{_CHOICE}Fallback"):
                fallback.clear()
    for box in reversed(list(body.iter(f"{WORD}txbxContent"))):
        anchor = next(box.iterancestors(f"{WORD}p"), None)
        for block in reversed(box) if anchor is not None else ():
            anchor.addnext(block)  # type: ignore[union-attr]


def _fill_late_rows(body: etree._Element) -> None:
    """Mammoth would shift a row that starts in a later column under the wrong names."""
    for gap in list(body.iter(f"{WORD}gridBefore")):
        row = next(gap.iterancestors(f"{WORD}tr"))
        for _ in range(min(int(gap.get(f"{WORD}val", "0")), WORD_COLUMNS)):
            row.insert(0, etree.Element(f"{WORD}tc"))
