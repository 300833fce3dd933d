"""The units that can be quoted: sentences, list items, table rows, headings and whole code blocks."""

import re
from collections.abc import Iterator

from grounded.core.markdown.blocks import LIST_MARKER, Block, blocks

Span = tuple[int, int]

_BOUNDARY = re.compile(
    r"""
      `[^`\n]{1,500}` | \[[^\[\]]{0,500}\]\([^()\s]{0,2000}\)     # code and links are stepped over
    | (?P<stop> [.!?…؟।] ["'”’)\]*_]{0,4} ) (?=\s)
    | (?P<wide_stop> [。！？] [。！？」』）”]{0,4} )
    | (?P<line_end> \n )
    """,
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Za-z]\.){1,9}[A-Za-z]|\b(?i:mrs?|ms|dr|prof|st|vs|cf|approx|incl|excl|fig|ext|dept|ca)|\b(?:No|Nr))\Z"
)
_NEXT_WORD = re.compile(r"\s*(\S{1,80})")
# A line that wraps ends between these widths, so a shorter or a longer one ended on purpose.
_WRAP_WIDTHS = range(50, 130)


def sentence_spans(markdown: str) -> list[Span]:
    """Offsets into the text, in order and apart. The first sentence of a list item keeps its marker."""
    return [span for block in blocks(markdown) if block.kind != "rule" for span in spans_of(block, markdown)]


def spans_of(block: Block, markdown: str) -> Iterator[Span]:
    if block.kind not in ("paragraph", "item"):
        yield block.start, block.end
        return
    start = block.start
    marker = LIST_MARKER.match(markdown, block.start, block.end)
    for boundary in _BOUNDARY.finditer(markdown, marker.end() if marker else start, block.end):
        following = _NEXT_WORD.match(markdown, boundary.end(), block.end)
        if following and boundary.start() > start and _ends_sentence(boundary, following[1], start):
            yield start, start + len(markdown[start : boundary.end()].rstrip())
            start = following.start(1)
    yield start, block.end


def _ends_sentence(boundary: re.Match[str], next_word: str, start: int) -> bool:
    text, position = boundary.string, boundary.start()
    if boundary["wide_stop"]:
        return True
    # A name such as iOS starts a sentence in lower case.
    goes_on = next_word[0].islower() and next_word.islower()
    if boundary["stop"]:
        before = text[max(start, position - 12) : position]
        numbering = position - start < 12 and before.strip("*_#").isdigit()
        return not (goes_on or numbering or (text[position] == "." and _ABBREVIATION.search(before)))
    if boundary["line_end"]:
        line = text[text.rfind("\n", 0, position) + 1 : position]
        ended_on_purpose = len(line) + len(next_word) not in _WRAP_WIDTHS or line.endswith(("  ", ":"))
        return ended_on_purpose and not goes_on and (next_word[0].isalnum() or next_word[0] == "*")
    return False
