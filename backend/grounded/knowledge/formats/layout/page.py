"""Groups the pieces of one page into boxes and grids, in reading order."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from grounded.knowledge.formats.layout.grids import are_aligned, finish_last_row, in_tables, tables_apart
from grounded.knowledge.formats.layout.shapes import BULLET, TICK_OR_BOX, Box, Grid, Piece, Rectangle

STARTS_ITEM = re.compile(rf"(?:{BULLET}|{TICK_OR_BOX}|(?:\d{{1,2}}|[a-h]|[ivx]{{1,4}})[.)])\s+")
ENDS_SENTENCE = re.compile(r"[.!?:。！？][\"'”’)\]]*$")
MOST_PARTS_TO_ORDER = 400


def parts_of(pieces: list[Piece], open_table: Grid | None) -> list[Box | Grid]:
    """`open_table` is the one that ended the page before. It gains the rest of a row that was cut off."""
    rows = _rows(_boxes(pieces))
    if open_table and rows and finish_last_row(open_table, rows[0]):
        del rows[0]
    parts: list[Box | Grid] = []
    for is_table, marked in groupby(zip(in_tables(rows), rows, strict=True), key=itemgetter(0)):
        run = [row for _, row in marked]
        goes_on = open_table and not parts and are_aligned(open_table.rows[-1], run[0])
        if is_table and (len(run) > 1 or goes_on):
            parts += _columns_of_prose(run) or map(Grid, tables_apart(run))
        elif is_table and all(len(box.lines) == 1 for box in run[0]):
            parts.append(_as_one_line(run[0]))
        else:
            parts += [box for row in run for box in row]
    return _footnotes_deferred(_in_reading_order(parts)) if len(parts) <= MOST_PARTS_TO_ORDER else parts


def _footnotes_deferred(parts: list[Box | Grid]) -> list[Box | Grid]:
    """A sentence that goes on at the top of the next column comes before the small print below its own."""
    for place in range(2, len(parts)):
        rest = parts[place]
        if isinstance(rest, Box) and rest.lines[0].text[0].islower() and rest.area.bottom > parts[place - 1].area.top:
            start = place
            while start and _is_smaller(parts[start - 1], rest):
                start -= 1
            if start:
                parts.insert(start, parts.pop(place))
    return parts


def _is_smaller(part: Box | Grid, body: Box) -> bool:
    return isinstance(part, Box) and all(line.size < body.lines[0].size * 0.92 for line in part.lines)


def _boxes(pieces: list[Piece]) -> list[Box]:
    boxes: list[Box] = []
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        starts_row = following is not None and _is_beside(piece.area, following.area)
        ends_row = len(boxes) > 1 and _is_beside(boxes[-2].area, boxes[-1].area)
        # A line above a table, or below it, is no part of the cell next to it.
        leaves_table = ends_row and piece.area.shared_width(boxes[-2].area) > 0
        enters_table = starts_row and boxes and following and boxes[-1].area.shared_width(following.area) > 0
        if boxes and not leaves_table and not enters_table and _wraps_to(boxes[-1], piece):
            boxes[-1].add(piece)
        else:
            boxes.append(Box.of([piece]))
    return boxes


def _wraps_to(box: Box, line: Piece) -> bool:
    last = box.lines[-1]
    drop = (last.area.bottom - line.area.bottom) / line.size if line.size else 0
    is_below = 0.5 < drop < 1.75 and box.area.shared_width(line.area) > 0
    if not is_below or abs(last.size - line.size) > 0.1 * line.size or STARTS_ITEM.match(line.text):
        return False
    if line.text[0].islower():
        return True
    width = max(box.area.right, line.area.right) - box.area.left
    first_word = line.area.width * len(line.text.split()[0]) / len(line.text)
    room = box.area.left + width - last.area.right - first_word
    if ENDS_SENTENCE.search(last.text):
        return last.bold == line.bold and room < line.size and line.area.left < last.area.left + line.size * 3
    return last.bold == line.bold and room < max(width * 0.25, line.size)


def _is_beside(left: Rectangle, right: Rectangle) -> bool:
    return left.is_level_with(right) and left.right <= right.left + 1


def _rows(boxes: list[Box]) -> list[list[Box]]:
    rows: list[list[Box]] = []
    for box in boxes:
        if (
            rows
            and box.area.left >= rows[-1][-1].area.right - 1
            and any(_is_beside(cell.area, box.area) for cell in rows[-1])
        ):
            rows[-1].append(box)
        else:
            rows.append([box])
    return rows


def _columns_of_prose(rows: list[list[Box]]) -> list[Box]:
    """Some programs draw columns a line across at a time, which looks like a table whose cells run on downward."""
    cells = [cell.lines[0].text for row in rows for cell in row]
    is_wordy = sum(len(cell.split()) > 3 for cell in cells) > len(cells) * 0.7
    runs_on = sum(row[0].lines[0].text[0].islower() for row in rows) >= len(rows) / 3
    if not (is_wordy and runs_on and len({len(row) for row in rows}) == 1):
        return []
    return _boxes([line for column in zip(*rows, strict=True) for cell in column for line in cell.lines])


def _as_one_line(row: list[Box]) -> Box:
    line = row[0].lines[0]
    for box in row[1:]:
        line = line.joined(box.lines[0])
    return Box.of([line])


def _in_reading_order(parts: list[Box | Grid]) -> list[Box | Grid]:
    """The order of drawing, which is mostly right, except that nothing comes before what stands over it."""
    areas = [part.area for part in parts]
    from_the_top = sorted(range(len(parts)), key=lambda index: (-areas[index].top, areas[index].left))
    placed: set[int] = set()

    def with_those_before(index: int) -> Iterator[int]:
        placed.add(index)
        area = areas[index]
        for other in from_the_top:
            is_over = areas[other].shared_width(area) > 0 and areas[other].bottom > area.top - area.height / 3
            if other not in placed and is_over:
                yield from with_those_before(other)
        yield index

    return [parts[found] for index in range(len(parts)) if index not in placed for found in with_those_before(index)]
