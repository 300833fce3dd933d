"""The blocks of extracted text.

Parsers write a small part of Markdown: `#` headings, fenced code, piped tables, lists and paragraphs. This reads it a
line at a time, because a chunk may begin in the middle of a table or a list, which a whole parser would misread.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

BlockKind = Literal["heading", "paragraph", "item", "row", "rule", "code"]

HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(?=\S)")
LIST_MARKER = re.compile(r"[ \t>]*(?:[-*+•]|\d{1,3}[.)])[ \t]+(?=\S)")
_FENCE = re.compile(r"[ \t>]*(?:(?:[-*+]|\d{1,3}[.)])[ \t]+)?(`{3,}(?=[^`]*$)|~{3,})")
_RULE = re.compile(r"(?=.*(?:-|\*\*\*|___|===))[-|:*_= \t]{3,}")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


@dataclass(slots=True)
class Block:
    """Starts and ends on a visible character. A rule is a line that only draws, as under a table's header."""

    kind: BlockKind
    start: int
    end: int


def blocks(markdown: str) -> Iterator[Block]:
    open_block: Block | None = None
    fence = ""
    for match in _LINE.finditer(markdown):
        line = match[0].rstrip()
        start, end = match.start() + len(line) - len(line.lstrip()), match.start() + len(line)
        if open_block and fence:
            open_block.end = end if line else open_block.end
            if line.endswith(fence) and not line.lstrip(" \t>").strip(fence[0]):
                yield open_block
                open_block, fence = None, ""
            continue
        kind = _kind_of(line)
        if open_block and kind == "paragraph" and open_block.kind in ("paragraph", "item"):
            open_block.end = end
            continue
        if open_block:
            yield open_block
        open_block = Block(kind, start, end) if kind else None
        if opening := _FENCE.match(line):
            fence = opening[1]
    if open_block:
        yield open_block


def _kind_of(line: str) -> BlockKind | None:
    visible = line.lstrip()
    if not visible:
        return None
    if _FENCE.match(line):
        return "code"
    if HEADING.match(line):
        return "heading"
    if _RULE.fullmatch(visible) or not visible.strip("> "):
        return "rule"
    if visible.startswith("|"):
        return "row"
    return "item" if LIST_MARKER.match(line) else "paragraph"
