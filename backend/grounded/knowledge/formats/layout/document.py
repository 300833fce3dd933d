"""Writes laid-out pages as Markdown."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from wordfreq import zipf_frequency

from grounded.core.markdown.sentences import sentence_spans
from grounded.knowledge.formats.layout.furniture import without_furniture
from grounded.knowledge.formats.layout.page import ENDS_SENTENCE, STARTS_ITEM, parts_of
from grounded.knowledge.formats.layout.shapes import BULLET, TICK_OR_BOX, Box, Grid, Sheet
from grounded.knowledge.formats.rows import markdown_table
from grounded.knowledge.formats.tidy import normalised, opening_heading, paginated
from grounded.knowledge.types import Extract

LONGEST_HEADING = 120
# A line this long that ends in mid-sentence goes on in the next, however far below that is.
FULL_LINE = 70
FENCE = "```"
_BULLET = re.compile(rf"^{BULLET}\s+")
_LOOKS_LIKE_MARKUP = re.compile(r"^(?=#|```|~~~)", re.MULTILINE)
_DOT_LEADER = re.compile(r"(?:\. ?){5,}")
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]++)-\n([^\W\d_]+)")
_UNSPACED = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n(?=[\u3000-\u9fff\uff00-\uffef])|(?<=\w[-/])\n|\u00ad\n")


def laid_out(sheets: Sequence[Sheet]) -> Extract:
    sizes: Counter[int] = Counter()
    for piece in (piece for sheet in sheets for piece in sheet.pieces):
        sizes[round(piece.size)] += len(piece.text)
    body_size = sizes.most_common(1)[0][0] if sizes else 0
    pages: list[list[Box | Grid]] = []
    for pieces in without_furniture(sheets, body_size):
        last = pages[-1][-1] if pages and pages[-1] else None
        pages.append(parts_of(pieces, open_table=last if isinstance(last, Grid) else None))
    writer = _Writer(body_size, [part for parts in pages for part in parts if isinstance(part, Box)])
    texts = [writer.page(parts) for parts in pages]
    for number, (parts, next_parts) in enumerate(pairwise(pages)):
        if parts and next_parts and _are_alike(parts[-1], next_parts[0]):
            texts[number : number + 2] = _with_sentence_whole(texts[number], texts[number + 1])
    whole, starts = paginated(texts)
    return Extract(text=whole, title=opening_heading(whole), page_starts=starts)


def _are_alike(part: Box | Grid, other: Box | Grid) -> bool:
    return isinstance(part, Box) and isinstance(other, Box) and abs(_size(part) - _size(other)) <= 1


def _with_sentence_whole(page: str, next_page: str) -> tuple[str, str]:
    """A sentence that crosses pages goes to the first, since either half alone could say the opposite."""
    last = page.rpartition("\n")[2]
    if not last or last.startswith(("#", "|", FENCE)) or ENDS_SENTENCE.search(last):
        return page, next_page
    if not (next_page[:1].islower() or (len(last) >= FULL_LINE and next_page[:1].isalpha())):
        return page, next_page
    _, end = sentence_spans(next_page.partition("\n\n")[0])[0]
    return _continued(page, next_page[:end]), next_page[end:].lstrip()


class _Writer:
    def __init__(self, body_size: int, boxes: Sequence[Box]) -> None:
        self._body_size = body_size
        self._heading_sizes = sorted({_size(box) for box in boxes if self._is_heading(box)}, reverse=True)
        self._open_header: list[str] = []
        lines = [line for box in boxes for line in box.lines]
        self._is_typewritten = sum(line.monospaced for line in lines) > len(lines) * 0.7

    def page(self, parts: Sequence[Box | Grid]) -> str:
        blocks: list[str] = []
        last_line = ""
        for part in parts:
            unfinished, last_line = "" if ENDS_SENTENCE.search(last_line) else last_line, ""
            if isinstance(part, Grid):
                blocks.append(self._table(part, starts_page=not blocks))
                continue
            self._open_header = []
            if self._is_code(part):
                _add_code(blocks, part)
            elif self._is_heading(part):
                blocks.append(f"{'#' * min(self._heading_sizes.index(_size(part)) + 1, 6)} {_words_of(part)}")
            else:
                _add_paragraph(blocks, part, unfinished)
                last_line = part.lines[-1].text
        return "\n\n".join(filter(None, (block.strip() for block in blocks)))

    def _is_code(self, box: Box) -> bool:
        return not self._is_typewritten and all(line.monospaced and FENCE not in line.text for line in box.lines)

    def _is_heading(self, box: Box) -> bool:
        text = " ".join(line.text for line in box.lines)
        if (
            len(text) > LONGEST_HEADING
            or sum(map(str.isalpha, text)) < 2
            or _BULLET.match(text)
            or re.match(TICK_OR_BOX, text)
        ):
            return False
        if text.endswith((".", ",", ";")) or text[0].islower():
            return False
        is_bold_line = len(box.lines) == 1 and box.lines[0].bold and _size(box) >= self._body_size
        return is_bold_line or _size(box) > self._body_size * 1.15

    def _table(self, grid: Grid, *, starts_page: bool) -> str:
        """A table that goes on from the last page gets its header again."""
        columns = [cell.area for cell in max(grid.rows, key=len)]
        rows = [[""] * len(columns) for _ in grid.rows]
        for cells, row in zip(grid.rows, rows, strict=True):
            for cell in cells:
                nearest = max(range(len(columns)), key=lambda index: columns[index].shared_width(cell.area))
                row[nearest] = f"{row[nearest]} {_BULLET.sub('', _words_of(cell))}".strip()
        if [row[:-1] for row in rows] == [[str(number)] for number in range(1, len(rows) + 1)]:
            return "\n\n".join(f"{number}. {step}" for number, step in rows)
        has_own_header = rows[0] == self._open_header or all(cell.lines[0].bold for cell in grid.rows[0])
        if starts_page and len(self._open_header) == len(columns) and not has_own_header:
            rows.insert(0, self._open_header)
        self._open_header = rows[0]
        return markdown_table(rows)


def _size(box: Box) -> int:
    return round(box.lines[0].size)


def _add_paragraph(blocks: list[str], box: Box, unfinished: str) -> None:
    """`unfinished` is the last line of the block before, if that ended in mid-sentence."""
    text = _paragraph_of(box)
    if unfinished and text[:1].islower() and not STARTS_ITEM.match(text):
        blocks[-1] = _continued(blocks[-1], text)
    elif len(unfinished) >= FULL_LINE and not STARTS_ITEM.match(text):
        blocks[-1] += f"\n{text}"
    else:
        blocks.append(text)


def _add_code(blocks: list[str], box: Box) -> None:
    """Commands keep their lines, since two of them run together would do something else."""
    opening = blocks.pop().removesuffix(FENCE) if blocks and blocks[-1].endswith(FENCE) else f"{FENCE}\n"
    blocks.append(opening + "".join(f"{normalised(line.text)}\n" for line in box.lines) + FENCE)


def _paragraph_of(box: Box) -> str:
    """Lines that all start afresh are kept apart: they may be an address, or a list whose bullets are drawings."""
    wraps = any(_runs_on(above.text, line.text) for above, line in pairwise(box.lines))
    text = _words_of(box) if wraps else "\n".join(_words_of(Box.of([line])) for line in box.lines)
    return _LOOKS_LIKE_MARKUP.sub(r"\\", _BULLET.sub("- ", text))


def _runs_on(above: str, line: str) -> bool:
    is_full = len(above) >= FULL_LINE and not ENDS_SENTENCE.search(above)
    return is_full or above.endswith("-") or line[0].islower() or not line[0].isascii()


def _continued(text: str, rest: str) -> str:
    above, line_end, last_line = text.rpartition("\n")
    return above + line_end + _unwrapped(f"{last_line}\n{rest}")


def _words_of(box: Box) -> str:
    return _DOT_LEADER.sub("… ", _unwrapped("\n".join(line.text for line in box.lines))).strip()


def _unwrapped(lines: str) -> str:
    return " ".join(normalised(_UNSPACED.sub("", _BROKEN_WORD.sub(_mended, lines))).split())


def _mended(broken: re.Match[str]) -> str:
    """A hyphen stays in "self-service", whose halves are words, and goes from "can-cel"."""
    start, end = broken.groups()
    is_compound = (
        zipf_frequency(start + end, "en") < 2 and min(zipf_frequency(half, "en") for half in (start, end)) > 3.5
    )
    return f"{start}-{end}" if is_compound or (end[0].isupper() and not start.isupper()) else start + end
