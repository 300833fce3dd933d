"""Divides a document into sections, and a section into the units that a chunk is made of."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from grounded.core.markdown.blocks import HEADING, Block, BlockKind, blocks
from grounded.core.markdown.sentences import Span, spans_of
from grounded.knowledge.types import without_markup

# What it costs to end a chunk just before a unit.
BETWEEN_BLOCKS = 0.0
BETWEEN_ROWS = 0.1
BETWEEN_ITEMS = 0.35
BETWEEN_SENTENCES = 0.45
AFTER_LEAD_IN = 1.5

LONGEST_UNIT = 160
# A longer heading may be cut short above its chunks, so it is also kept as text.
LONGEST_HEADING = 40

_PIECE = re.compile(r"[A-Za-z]{1,12}|\d{1,3}|[\u00c0-\u024f]+|[^\s-]")
_CUTS = (re.compile(r"\n\s*\n"), re.compile(r"\n"), re.compile(r"[.;,]\s"), re.compile(r"\s"))


@dataclass(frozen=True, slots=True)
class Unit:
    kind: BlockKind
    start: int
    end: int
    size: int
    cut_cost: float
    columns: str = ""
    """The header above a row."""
    ends_chunk: bool = False
    """Set on the tail of a divided code block, whose closing fence would turn what follows into code."""


@dataclass(slots=True)
class Section:
    headings: tuple[str, ...]
    units: list[Unit] = field(default_factory=list)


def size_of(markdown: str) -> int:
    """Near to an embedder's count of tokens, at a small part of the cost."""
    return len(_PIECE.findall(without_markup(markdown)))


def sections(text: str, page_starts: Sequence[int]) -> Iterator[Section]:
    """A section ends at a heading or a page's end. A heading with nothing below it is the text of its own section."""
    found = list(_on_one_page(blocks(text), text, page_starts))
    above: dict[int, str] = {}
    section = Section(())
    previous: Block | None = None
    columns = ""
    for block, following in pairwise([*found, None]):
        assert block is not None
        level = _heading_level(block, text)
        if level or (previous and bisect_right(page_starts, previous.start) != bisect_right(page_starts, block.start)):
            yield section
            section, previous = Section(section.headings), None
        if level:
            above = {outer: name for outer, name in above.items() if outer < level}
            if following and _heading_level(following, text) not in range(1, level + 1):
                above[level] = without_markup(text[block.start + level : block.end]).strip()
            section.headings = tuple(above.values())
            if level in above and size_of(above[level]) <= LONGEST_HEADING:
                continue
        if block.kind not in ("row", "rule") or (following and following.kind == "rule" and block.kind == "row"):
            columns = ""
        elif block.kind == "rule" and previous and previous.kind == "row":
            columns = text[previous.start : previous.end]
        section.units += _units_of(block, text, _cut_cost(previous, block, text), columns)
        previous = block
    yield section


def halves(text: str, start: int, end: int) -> tuple[Span, Span]:
    """Cuts a span of two or more characters at the best boundary near its middle."""
    quarter, middle = (end - start) // 4, (start + end) // 2
    for boundary in _CUTS:
        cuts = [match.end() for match in boundary.finditer(text, start + quarter, end - quarter)]
        if cuts:
            middle = min(cuts, key=lambda cut: abs(2 * cut - start - end))
            break
    return _trimmed(text, start, middle), _trimmed(text, middle, end)


def _heading_level(block: Block, text: str) -> int:
    marks = HEADING.match(text, block.start, block.end) if block.kind == "heading" else None
    return len(marks[1]) if marks else 0


def _on_one_page(found: Iterator[Block], text: str, page_starts: Sequence[int]) -> Iterator[Block]:
    for block in found:
        inside = page_starts[bisect_right(page_starts, block.start) : bisect_left(page_starts, block.end)]
        for start, end in pairwise([block.start, *inside, block.end]):
            if text[start:end].strip():
                yield Block(block.kind, *_trimmed(text, start, end))


def _cut_cost(previous: Block | None, block: Block, text: str) -> float:
    if previous is None:
        return BETWEEN_BLOCKS
    if "rule" in (previous.kind, block.kind):
        return AFTER_LEAD_IN
    if previous.kind == block.kind == "row":
        return BETWEEN_ROWS
    # A colon, a question or a line in bold announces what follows, and code explains nothing without its lead-in.
    if text.endswith((":", "?", "**"), 0, previous.end) or block.kind == "code":
        return AFTER_LEAD_IN
    return BETWEEN_BLOCKS if block.kind == "paragraph" else BETWEEN_ITEMS


def _units_of(block: Block, text: str, cut_cost: float, columns: str) -> Iterator[Unit]:
    for span in spans_of(block, text):
        for start, end, size in _short_spans(text, *span):
            ends_chunk = block.kind == "code" and start > block.start and end == block.end
            yield Unit(block.kind, start, end, size, cut_cost, columns, ends_chunk)
            cut_cost = BETWEEN_SENTENCES


def _short_spans(text: str, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    size = size_of(text[start:end])
    if size <= LONGEST_UNIT:
        yield start, end, size
        return
    for half in halves(text, start, end):
        yield from _short_spans(text, *half)


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())
