"""A passage as it is judged: cut into the parts that can be quoted, less any that is planted for a model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from grounded.core.markdown.blocks import BlockKind, blocks
from grounded.core.markdown.sentences import spans_of
from grounded.knowledge import Chunk, without_markup
from grounded.messages import is_planted

_STEP = re.compile(r"\d{1,3}[.)]\s")


@dataclass(frozen=True, slots=True)
class Quotable:
    """A sentence, a list item, a table row or a block of code. Its offsets count from the start of its passage."""

    text: str
    start: int
    end: int
    kind: BlockKind
    block_start: int
    is_step: bool
    columns: str


@dataclass(frozen=True)
class SplitPassage:
    heading: str
    quotables: tuple[Quotable, ...]

    @classmethod
    def of(cls, chunk: Chunk) -> "SplitPassage":
        return cls(chunk.heading, _unplanted(chunk.text, chunk.columns))

    @property
    def pieces(self) -> list[str]:
        """The heading, then each quotable. A table's header goes with the first of its rows."""
        pieces, columns = [self.heading], ""
        for quotable in self.quotables:
            header = quotable.columns if quotable.columns != columns else ""
            pieces.append(" ".join(f"{without_markup(header)} {quotable.text}".split()))
            columns = quotable.columns
        return pieces

    @property
    def whole(self) -> str:
        return "\n".join(self.pieces)


def quotables_in(text: str, columns: str) -> Iterator[Quotable]:
    """A table's header is none. It goes with each of the rows below it."""
    for block, following in pairwise([*blocks(text), None]):
        if block is None or block.kind == "rule":
            continue
        if block.kind == "row" and following and following.kind == "rule" and following.start <= block.end + 2:
            columns = text[block.start : block.end]
            continue
        is_step, header = bool(_STEP.match(text, block.start)), columns if block.kind == "row" else ""
        for start, end in spans_of(block, text):
            yield Quotable(without_markup(text[start:end]), start, end, block.kind, block.start, is_step, header)


@lru_cache(maxsize=2_000)
def _unplanted(text: str, columns: str) -> tuple[Quotable, ...]:
    return tuple(quotable for quotable in quotables_in(text, columns) if not is_planted(quotable.text))
