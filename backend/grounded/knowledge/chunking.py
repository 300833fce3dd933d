"""Cuts a document's text into chunks of about a hundred words, along its headings and between whole sentences."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from grounded.knowledge.sections import Unit, halves, sections
from grounded.knowledge.types import Chunk, Extract

# In the units of `size_of`: about 1.2 to a word of English.
IDEAL_SIZE = 115
LARGEST_SIZE = 180
LARGEST_OVERLAP = 35
MOST_UNITS = 40


@dataclass(frozen=True)
class TokenLimit:
    """How much an embedder reads. It cuts anything longer without a word."""

    most: int
    count: Callable[[str], int]

    def admits(self, text: str, share: float = 1) -> bool:
        # A token is at least a byte long, so a short text needs no counting.
        return len(text.encode()) <= self.most * share or self.count(text) <= self.most * share

    def shortened(self, text: str, share: float) -> str:
        while not self.admits(text, share):
            text = text[: len(text) * 3 // 4].rstrip()
        return text


def chunks_of(extract: Extract, title: str, limit: TokenLimit | None = None) -> list[Chunk]:
    """Every visible character is in a chunk, or in a heading above one."""
    cutter = _Cutter(extract, limit)
    chunks: list[Chunk] = []
    for section in sections(extract.text, extract.page_starts):
        heading = _heading_path(title, section.headings, limit)
        for first, last in _best_cuts(section.units):
            if first and _is_worth_repeating(section.units[first - 1], section.units[first]):
                first -= 1
            chunks += cutter.fitting(section.units[first:last], heading)
    return chunks


def _heading_path(title: str, headings: Sequence[str], limit: TokenLimit | None) -> str:
    # A title such as "1042" or "a", made from a filename, says nothing and would only keep twins apart.
    telling = [title] if len(title) > 1 and not title.isdigit() else []
    names = list({name.casefold(): name for name in (*telling, *headings) if name}.values())
    if limit is None:
        return " > ".join(names)
    # The nearest heading says most about the text, so the outer ones give way first.
    while len(names) > 1 and not limit.admits(" > ".join(names), share=0.35):
        del names[-2]
    return limit.shortened(" > ".join(names), share=0.35)


def _best_cuts(units: Sequence[Unit]) -> list[tuple[int, int]]:
    """The division with the least cost in odd sizes and bad cuts, found as a typesetter finds line breaks."""
    least_cost = [0.0] + [math.inf] * len(units)
    best_start = [0] * (len(units) + 1)
    for last in range(1, len(units) + 1):
        size = 0
        for first in reversed(range(max(last - MOST_UNITS, 0), last)):
            size += units[first].size or 1
            if first < last - 1 and (size > LARGEST_SIZE or units[first].ends_chunk):
                break
            cost = least_cost[first] + units[first].cut_cost + 2 * (size / IDEAL_SIZE - 1) ** 2
            if cost < least_cost[last]:
                least_cost[last], best_start[last] = cost, first
    cuts = []
    last = len(units)
    while last:
        cuts.append((best_start[last], last))
        last = best_start[last]
    return cuts[::-1]


def _is_worth_repeating(before: Unit, first: Unit) -> bool:
    """A sentence tells what the next one's "it" and "this" stand for. Rows and code stand alone."""
    return before.kind in ("paragraph", "item") and before.size <= LARGEST_OVERLAP and not first.columns


class _Cutter:
    def __init__(self, extract: Extract, limit: TokenLimit | None) -> None:
        self._text = extract.text
        self._page_starts = extract.page_starts
        self._scanned_pages = set(extract.scanned_pages)
        self._limit = limit
        self._counted_to, self._line = 0, 1

    def fitting(self, units: Sequence[Unit], heading: str) -> Iterator[Chunk]:
        """One chunk of the units, or several if the embedder would not read it whole."""
        chunk = self._chunk(units, heading)
        if self._limit is None or len(chunk.text) == 1 or self._limit.admits(chunk.searched_text):
            yield chunk
            return
        if len(units) == 1:
            spans = halves(self._text, chunk.start, chunk.end)
            units = [replace(units[0], start=start, end=end) for start, end in spans]
        middle = (len(units) + 1) // 2
        yield from self.fitting(units[:middle], heading)
        yield from self.fitting(units[middle:], heading)

    def _chunk(self, units: Sequence[Unit], heading: str) -> Chunk:
        start, end, columns = units[0].start, units[-1].end, units[0].columns
        page = bisect_right(self._page_starts, start) or None
        return Chunk(
            start=start,
            end=end,
            text=self._text[start:end],
            heading=heading,
            columns=self._limit.shortened(columns, share=0.35) if self._limit else columns,
            line=self._line_at(start),
            page=page,
            scanned=page in self._scanned_pages,
        )

    def _line_at(self, offset: int) -> int:
        """Counts on from the last offset, so that a long document is not read again for each chunk."""
        self._line += self._text.count("\n", self._counted_to, offset) - self._text.count(
            "\n", offset, self._counted_to
        )
        self._counted_to = offset
        return self._line
