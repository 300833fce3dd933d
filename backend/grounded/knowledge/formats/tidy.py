"""The last steps that every format shares."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate

from grounded.core.markdown.blocks import HEADING, blocks
from grounded.knowledge.types import without_markup

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SPACES = dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f"), " ")
_LINE_ENDS = dict.fromkeys(map(ord, "\r\v\f\x85\u2028\u2029"), "\n")
_ODD = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\xa0\u00ad\u2007\u2009\u200b\u2028\u2029\u202f\u2060\ud800-\udfff\ufb00-\ufb06\ufeff\ufffe\uffff]"
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_REPLACEMENTS = _LIGATURES | _SPACES | _LINE_ENDS


def normalised(text: str) -> str:
    """One spelling for what looks the same, and no control characters."""
    text = _TERMINAL_COLOUR.sub("", text).replace("\r\n", "\n")
    text = _ODD.sub(lambda odd: _REPLACEMENTS.get(ord(odd[0]), ""), text)
    return unicodedata.normalize("NFC", text)


def tidied(markdown: str) -> str:
    lines = "\n".join(line.rstrip() for line in markdown.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


def opening_heading(markdown: str) -> str | None:
    """The first-level heading that the text starts with."""
    first = next(blocks(markdown), None)
    marks = HEADING.match(markdown, first.start) if first and first.kind == "heading" else None
    if not first or not marks or marks[1] != "#":
        return None
    return without_markup(markdown[marks.end() : first.end])


def paginated(pages: Sequence[str]) -> tuple[str, tuple[int, ...]]:
    """The text of all pages, and the offset at which each begins. An empty page begins where the next does."""
    starts = accumulate((len(page) + 2 if page else 0 for page in pages[:-1]), initial=0)
    return "\n\n".join(filter(None, pages)), tuple(starts)
