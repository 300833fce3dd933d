"""Removes the HTML and JSX that authors mix into Markdown, and keeps the words inside it."""

import html
import re

from grounded.knowledge.formats.html import UNSEEN_TAGS, markdown_of, parse_html
from grounded.knowledge.formats.transcriber import Transcriber, as_label

# A tag of any other name is taken for a placeholder, as in "sign in at <your-domain>", and stays.
_BLOCK_TAGS = (
    "article aside blockquote center dd details div dl dt figcaption figure footer header hr li ol p section summary ul"
)
_INLINE_TAGS = (
    "a abbr b big br button cite code col em font i img input ins kbd mark picture small source span strong sub sup u"
)
_MARKS = {"b": "**", "strong": "**", "code": "`", "kbd": "`"}

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_ATTRIBUTES = rf"""(?:\s(?:"[^"]*+"|'[^']*+'|{_BRACES}|/(?!>)|[^<>"'{{/])*+)?"""
_TAG = re.compile(rf"<(?P<closing>/?)(?P<name>[A-Za-z][\w.]*+)(?P<attributes>{_ATTRIBUTES})(?P<empty>/?)>")
_UNSEEN = re.compile(rf"<({'|'.join(UNSEEN_TAGS)})\b[^<>]*>(?:(?!<\1\b).)*?</\1>", re.DOTALL)
_STRUCTURE = re.compile(r"<(/?)(table|ul|ol|pre|h[1-6])(?=[\s>])[^<>]*>")
_LINK = re.compile(r"""<a\s[^<>]*?href=(["'])([^<>]*?)\1[^<>]*>\s*([^<>]+?)\s*</a>""")
_TITLE = re.compile(r"""\b(?:title|label|summary|header|question)=(["'])(.+?)\1""")
_ENTITY = re.compile(r"&(?!(?:lt|gt|vert|#124|#60|#62);)#?\w{2,8};")


def is_markup(line: str) -> bool:
    name = re.match(r"\s*</?([A-Za-z]\w*)", line)
    return name is not None and (name[1] in f"{_BLOCK_TAGS} {_INLINE_TAGS} table tr td th".split() or name[1].istitle())


def without_tags(markdown: str, transcriber: Transcriber) -> str:
    markdown = _convert_structures(_UNSEEN.sub("", markdown), transcriber)
    markdown = _LINK.sub(r"[\3](\2)", markdown)
    closed = set(re.findall(r"</([A-Z][\w.]*)>", markdown))
    markdown = _TAG.sub(lambda tag: _in_place_of(tag, closed), markdown)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), markdown)


def _convert_structures(markdown: str, transcriber: Transcriber) -> str:
    """Tables, lists and headings mean something, so they are rewritten as Markdown."""
    pieces, done, start, depth = [], 0, 0, 0
    outermost = ""
    tags = list(_STRUCTURE.finditer(markdown))
    last_closed = {tag[2]: tag.start() for tag in tags if tag[1]}
    for tag in tags:
        if not depth and not tag[1] and last_closed.get(tag[2], 0) > tag.start():
            outermost, start, depth = tag[2], tag.start(), 1
        elif depth and tag[2] == outermost:
            depth += -1 if tag[1] else 1
            if not depth:
                converted = markdown_of(parse_html(markdown[start : tag.end()]), transcriber)
                in_row = _line_before(markdown, start).startswith("|")
                pieces += [markdown[done:start], " ".join(converted.split()) if in_row else f"\n\n{converted}\n\n"]
                done = tag.end()
    return "".join([*pieces, markdown[done:]])


def _in_place_of(tag: re.Match[str], closed_components: set[str]) -> str:
    name, before = tag["name"], _line_before(tag.string, tag.start())
    line_break = " " if before.startswith(("|", "#")) else "\n"
    if name in closed_components or (name[0].isupper() and tag["empty"]):
        if before and tag["empty"] and not tag["attributes"].strip():
            return f"({name})"  # A badge, such as <Optional />, says its name.
        title = None if tag["empty"] else _TITLE.search(tag["attributes"])
        return f"\n\n{as_label(title[2])}\n\n" if title else ""
    if name.lower() == "br":
        return line_break
    if name.lower() in _BLOCK_TAGS.split():
        return line_break * 2
    if name.lower() in _INLINE_TAGS.split() or name in UNSEEN_TAGS:
        return _MARKS.get(name, "")
    return tag[0]


def _line_before(text: str, offset: int) -> str:
    return text[text.rfind("\n", 0, offset) + 1 : offset].strip()
