"""Reads a Word document, by way of HTML."""

import io
import re
from zipfile import ZipFile

import mammoth
from bs4 import BeautifulSoup
from lxml import etree

from grounded.knowledge.formats.html import markdown_of, parse_html
from grounded.knowledge.formats.office import office_package
from grounded.knowledge.formats.tidy import normalised, opening_heading, tidied
from grounded.knowledge.formats.word_outline import WORD, Outline
from grounded.knowledge.types import Extract

WORD_COLUMNS = 63
LONGEST_HEADING = 120

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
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
_NOTE = re.compile(r"#((?:foot|end)note-\d+)")


def read_word(data: bytes) -> Extract:
    converted = mammoth.convert_to_html(
        _simplified(office_package(data, ".docx")),
        style_map=_STYLES,
        include_embedded_style_map=False,
        convert_image=lambda _: [],
    )
    html = parse_html(converted.value)
    _place_notes(html)
    # Each item already has its number in its text.
    for numbered in html.find_all("ol"):
        numbered.name = "ul"
    text = tidied(_SPARE_BULLET.sub(r"\1", normalised(markdown_of(html))))
    return Extract(text=text, title=opening_heading(text))


def _simplified(package: ZipFile) -> io.BytesIO:
    """What Mammoth would miss or misread is rewritten as ordinary text."""
    copy = io.BytesIO()
    with ZipFile(copy, "w") as simple:
        for name in dict.fromkeys(package.namelist()):
            if re.fullmatch(r"word/document\d*\.xml", name):
                body = _part(package, name)
                _drop_hidden_text(body)
                _lift_text_boxes(body)
                _flatten_formulas(body)
                _fill_late_rows(body)
                _write_out(Outline(_part(package, "word/styles.xml"), _part(package, "word/numbering.xml")), body)
                simple.writestr(name, etree.tostring(body))
            elif name.endswith((".xml", ".rels")):
                simple.writestr(name, package.read(name))
    return copy


def _part(package: ZipFile, name: str) -> etree._Element:
    xml = package.read(name) if name in package.namelist() else b"<absent/>"
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False, huge_tree=True))


def _drop_hidden_text(body: etree._Element) -> None:
    for run in body.findall(f".//{WORD}r/{WORD}rPr/{WORD}vanish/../.."):
        if next(run.iter(f"{WORD}vanish")).get(f"{WORD}val") not in ("0", "false", "off"):
            etree.strip_elements(run, f"{WORD}t")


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


def _flatten_formulas(body: etree._Element) -> None:
    for formula in list(body.iter(f"{_MATH}oMathPara", f"{_MATH}oMath")):
        text = "".join(symbols.text or "" for symbols in formula.iter(f"{_MATH}t"))
        formula.clear()
        formula.tag = f"{WORD}r"
        etree.SubElement(formula, f"{WORD}t").text = text


def _fill_late_rows(body: etree._Element) -> None:
    """Mammoth would shift a row that starts in a later column under the wrong names."""
    for gap in list(body.iter(f"{WORD}gridBefore")):
        row = next(gap.iterancestors(f"{WORD}tr"))
        for _ in range(min(int(gap.get(f"{WORD}val", "0")), WORD_COLUMNS)):
            row.insert(0, etree.Element(f"{WORD}tc"))


def _place_notes(html: BeautifulSoup) -> None:
    """A footnote goes after the paragraph that it qualifies, so that they are found together."""
    notes = {str(note["id"]): note for note in html.select("li[id]")}
    for mark in reversed(html.find_all("a", href=_NOTE)):
        note = notes.get(str(mark["href"]).removeprefix("#"))
        if note and (paragraph := mark.find_parent(["p", "li", "h1", "h2", "h3", "h4", "h5", "h6"])):
            note.name = "div"
            paragraph.insert_after(note)
            mark.extract()
