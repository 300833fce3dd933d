"""Reads Markdown and MDX as a visitor to the published page would see them."""

import re
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.token import Token

from grounded.core.markdown.blocks import blocks
from grounded.knowledge.formats.footnotes import with_notes_placed
from grounded.knowledge.formats.front_matter import split_front_matter
from grounded.knowledge.formats.markdown_marks import transcribed, with_notes_at_their_marks
from grounded.knowledge.formats.navigation import without_navigation
from grounded.knowledge.formats.tags import is_markup, without_tags
from grounded.knowledge.formats.templates import unindent_call_outs, without_comments, without_templating
from grounded.knowledge.formats.tidy import normalised, opening_heading, tidied
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.types import Extract

DRAFT = "Its front matter marks it as unpublished. Unless it is internal or ignored, customers are answered from it."

_PARSER = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
_CODE_SPAN = re.compile(r"(?<!`)(`{1,3})(?!`)(?:[^\n]|\n(?!\n)){1,1000}?(?<!`)\1(?!`)")
_IMAGE = re.compile(r"!\[[^\[\]]*\](?:\((?:[^()\n]|\([^()\n]*\))*\)|\[[^\[\]]*\])")
_EMPTY_LINK = re.compile(r"(?<![\w\]])\[\s*\]\([^()\n]*\)")
_REFERENCE = re.compile(r"(?<![\w\]])\[([^\[\]]+)\](?:\[([^\[\]]*)\])?(?![(:])")
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]^]+)\]:[ \t]*<?([^\s>]*[/.#][^\s>]*)>?(?:[ \t]+[\"'(].*)?$", re.MULTILINE)
# `normalised` has removed control characters from the text, so these cannot be the author's.
_HELD = re.compile("\x02(\\d+)\x03")
_SUMMARY_KEYS = ("description", "summary", "excerpt", "intro", "subtitle", "lead")


def read_markdown(source: str) -> Extract:
    matter, body = split_front_matter(normalised(source))
    code, transcriber = _HeldCode(), Transcriber()
    body = code.hold(_in_plain_blocks(unindent_call_outs(body)))
    body = transcribed(without_comments(body, transcriber), transcriber)
    body = with_notes_placed(with_notes_at_their_marks(body))
    body, used = without_templating(body, matter.variables)
    unused = {name: prose for name, prose in matter.prose.items() if name not in used and prose not in body}
    summary = [unused.pop(name) for name in _SUMMARY_KEYS if name in unused]
    body = _with_inline_links(without_tags("\n\n".join([body, *unused.values()]), transcriber))
    body = tidied(code.restore(_EMPTY_LINK.sub("", _IMAGE.sub("", body))))

    heading = opening_heading(body)
    top = f"# {matter.title}" if matter.title else ""
    if heading:
        top, _, body = body.partition("\n")
    text = tidied(without_navigation(normalised("\n\n".join([top, *summary, body]))))
    warnings = (DRAFT,) if matter.is_draft else ()
    return transcriber.finished(Extract(text=text, title=matter.title or heading, url=matter.url, warnings=warnings))


def read_text(source: str) -> Extract:
    """In plain text, a tag or a pair of braces is the author's own."""
    matter, text = split_front_matter(normalised(source))
    text = tidied("\n\n".join([re.sub(r"(?m)\A\s*(\S.*)\n={3,}[ \t]*$", r"# \1", text), *matter.prose.values()]))
    text = re.sub(r"(?m)(?<=\n\n)(\S.{0,79})\n(?:={3,}|-{3,})$", r"## \1", text)
    return Transcriber().finished(Extract(text=text, title=matter.title or opening_heading(text), url=matter.url))


def _in_plain_blocks(markdown: str) -> str:
    """Markdown has two ways to write a heading, a table and code. This leaves one of each."""
    lines = markdown.split("\n")
    for token in _PARSER.parse(markdown):
        if token.map:
            first, last = token.map
            lines[first:last] = _rewritten(token, lines[first:last])
    return "\n".join(line for line in lines if line != "\x02")


def _rewritten(token: Token, lines: list[str]) -> list[str]:
    """Keeps the number of lines, which later tokens count on; a line to be dropped becomes a control character."""
    dropped = ["\x02"] * (len(lines) - 1)
    match token.type:
        case "heading_open" if not token.level:
            words = " ".join(lines[:-1]) if dropped else re.sub(r"\s#+\s*$", "", lines[0].strip().lstrip("#"))
            return [f"{'#' * int(token.tag[1])} {words.strip()}", *dropped]
        case "table_open":
            rows = (line.strip().lstrip("> ") for line in lines)
            return [
                re.sub(r"-{4,}", "---", re.sub(r" {2,}", " ", row if row[:1] == "|" else f"| {row}")) for row in rows
            ]
        case "hr":
            return [""]
        case "html_block" if "```" not in token.content and "<pre" not in token.content:
            indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())]
            return [line if re.match(r"\s*(?:[-*+]|\d+\.) ", line) else indent + line.lstrip() for line in lines]
        case "code_block":
            text = dedent("\n".join(lines))
            # MDX has no indented code: what is indented there lies inside a component.
            return [text if is_markup(text) or "```" in text or _is_prose(text) else f"```\n{text}\n```", *dropped]
    return lines


def _is_prose(text: str) -> bool:
    return bool(re.match(r"[-*\d. ]*[A-Z][a-z']*(?: [\w,'’]+){3}", text))


def _with_inline_links(markdown: str) -> str:
    """A quote has to carry its links, so each reference is replaced by its definition."""
    targets = {label.casefold(): target for label, target in _DEFINITION.findall(markdown)}

    def inline(reference: re.Match[str]) -> str:
        target = targets.get((reference[2] or reference[1]).casefold())
        return f"[{reference[1]}]({target})" if target else reference[0]

    return _REFERENCE.sub(inline, _DEFINITION.sub("", markdown)) if targets else markdown


class _HeldCode:
    """Keeps code aside while the prose is cleaned, since tags and braces in code are its content."""

    def __init__(self) -> None:
        self._pieces: list[str] = []

    def hold(self, markdown: str) -> str:
        kept, done = [], 0
        for block in blocks(markdown):
            if block.kind == "code":
                kept += [markdown[done : block.start], self._ticket(markdown[block.start : block.end])]
                done = block.end
        return _CODE_SPAN.sub(lambda span: self._ticket(span[0]), "".join([*kept, markdown[done:]]))

    def restore(self, markdown: str) -> str:
        return _HELD.sub(lambda ticket: self.restore(self._pieces[int(ticket[1])]), markdown)

    def _ticket(self, code: str) -> str:
        self._pieces.append(code)
        return f"\x02{len(self._pieces) - 1}\x03"
