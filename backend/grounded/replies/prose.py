"""A quote as the clean text that a customer reads."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from posixpath import dirname, join, normpath
from urllib.parse import unquote

from grounded.core.markdown.markup import plain_text
from grounded.knowledge import Citation
from grounded.verdict import readable

Addresses = Callable[[str], str | None]
"""The public address of the document with this filename, if it has one."""

_FENCED = re.compile(r"(^[ \t]*```.*?(?:^[ \t]*```|\Z))", re.DOTALL | re.MULTILINE)
_HEADING_LINES = re.compile(r"\A(?:#{1,6} .*\n+)+(?=\S)")
_LINK_TO_SOURCE = re.compile(r"\[([^\[\]]*)\]\(([^():#\s]+\.(?:mdx?|markdown))(#[^()\s]*)?\)")
_CALLOUT = re.compile(r'^[ \t]*(?:!!! ?|\?\?\?\+? |:::+ ?|> ?\[!)([A-Za-z]+)\]?(?:[ \t]+"?([^"\n]*)"?)?\s+', re.M)
_CALLOUT_END = re.compile(r"^[ \t]*:::+[ \t]*$", re.MULTILINE)
_QUESTION_AND_ANSWER = re.compile(
    r"^(?:\**Q(?:uestion)?:.*(?<!\s)\s+)?(\*\*)?A(?:nswer)?:(?(1)\*\*)[ \t]+", re.MULTILINE
)
_STEP = re.compile(r"^( *)(\d{1,3})\. ", re.MULTILINE)
_TABLE_RULE = re.compile(r"\|[ :|-]+")


def prose(citation: Citation, request: str, addresses: Addresses) -> str:
    quote = _with_public_links(_rows_asked_for(citation.quote, request), citation, addresses)
    return clean(_HEADING_LINES.sub("", readable(citation.model_copy(update={"quote": quote}))), citation.url)


def clean(markdown: str, base_url: str | None = None) -> str:
    """Takes off the marks that only a site generator or an FAQ's layout needs. Code is left alone."""
    pieces = _FENCED.split(markdown)
    pieces[::2] = map(_without_marks, pieces[::2])
    return plain_text("".join(pieces), base_url)


def numbered(text: str) -> str:
    """Markdown lets an author write every step as `1.`."""
    last: dict[str, tuple[int, int]] = {}

    def counted(step: re.Match[str]) -> str:
        indent, written = step[1], int(step[2])
        for deeper in [other for other in last if len(other) > len(indent)]:
            del last[deeper]
        written_before, shown_before = last.get(indent, (None, 0))
        shown = shown_before + 1 if written == written_before else written
        last[indent] = written, shown
        return f"{indent}{shown}. "

    return _STEP.sub(counted, text)


def _without_marks(markdown: str) -> str:
    labelled = _CALLOUT.sub(lambda callout: f"{callout[2] or callout[1].capitalize()}: ", markdown)
    return _QUESTION_AND_ANSWER.sub("", _CALLOUT_END.sub("", labelled))


def _with_public_links(quote: str, citation: Citation, addresses: Addresses) -> str:
    """A link to another source file leads to its published article, or nowhere."""

    def published(link: re.Match[str]) -> str:
        address = addresses(normpath(join(dirname(citation.filename), unquote(link[2]))).lstrip("/"))
        return f"[{link[1]}]({address}{link[3] or ''})" if address else link[1]

    return _LINK_TO_SOURCE.sub(published, quote)


def _rows_asked_for(quote: str, request: str) -> str:
    """Of a table, the rows whose first cell the request names. If it names none, all of them."""
    lines, asked = quote.split("\n"), _words(request)
    names = dict(_row_names(lines))
    named = {place for place, name in names.items() if name and name <= asked}
    return "\n".join(line for place, line in enumerate(lines) if not named or place in named or place not in names)


def _row_names(lines: list[str]) -> Iterator[tuple[int, set[str]]]:
    for place, (line, below) in enumerate(pairwise([*map(str.strip, lines), ""])):
        if line.startswith("|") and not (_TABLE_RULE.fullmatch(line) or _TABLE_RULE.fullmatch(below)):
            yield place, _words(line.split("|")[1])


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
