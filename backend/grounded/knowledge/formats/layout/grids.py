"""Finds where the tables of a page begin and end, among its rows of boxes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from grounded.knowledge.formats.layout.shapes import Box, Grid, Rectangle

Row = list[Box]


def in_tables(rows: Sequence[Row]) -> list[bool]:
    """A lone box is in a table too when the table goes on around it, and it keeps to one column."""
    wide = [len(row) > 1 for row in rows]
    for place, (above, row, below) in enumerate(zip(rows, rows[1:], rows[2:], strict=False), start=1):
        if len(row) == 1 and len(above) > 1 and are_aligned(above, below) and not _is_bold(row):
            is_near = max(_gap(above, row), _gap(row, below)) < 2 * row[0].lines[0].size
            wide[place] = is_near and not _is_bold(below) and _cell_over(row[0], above) is not None
    return wide


def tables_apart(rows: Sequence[Row]) -> Iterator[list[Row]]:
    """Another table starts at a row of bold names, or at other columns below a wide gap."""
    usual_gap = median([_gap(above, row) for above, row in pairwise(rows)] or [0])
    start = 0
    for place, (above, row) in enumerate(pairwise(rows[:-1]), start=1):
        has_figures = any(character.isdigit() for cell in row for character in cell.lines[0].text)
        is_header = _is_bold(row) and not _is_bold(above) and not has_figures
        stands_apart = _gap(above, row) > usual_gap + row[0].lines[0].size * 0.8 and not are_aligned(above, row)
        if place - start > 1 and len(row) > 1 and (is_header or stands_apart):
            yield list(rows[start:place])
            start = place
    yield list(rows[start:])


def finish_last_row(table: Grid, rest: Row) -> bool:
    """Adds the top of a page to the row that the page before cut off, if that is what it is."""
    cells = [_cell_over(box, table.rows[-1]) for box in rest]
    continued = [cell for cell in cells if cell is not None]
    starts_row = cells[0] is table.rows[-1][0] and not rest[0].lines[0].text[0].islower()
    if starts_row or len(continued) < len(rest) or _is_bold(rest):
        return False
    if len(rest) > 1 and not any(box.lines[0].text[0].islower() for box in rest):
        return False
    for cell, box in zip(continued, rest, strict=True):
        cell.lines += box.lines
    return True


def are_aligned(row: Row, other: Row) -> bool:
    """Each cell of the shorter row stands under a cell of its own in the longer."""
    shorter, longer = sorted((row, other), key=len)
    cells = [_cell_over(box, longer) for box in shorter]
    return len(shorter) > 1 and len({id(cell) for cell in cells if cell is not None}) == len(shorter)


def _cell_over(box: Box, row: Row) -> Box | None:
    over = [cell for cell in row if cell.area.shared_width(box.area) > 0]
    is_alike = len(over) == 1 and abs(over[0].lines[0].size - box.lines[0].size) < 0.5
    return over[0] if is_alike else None


def _is_bold(row: Row) -> bool:
    return all(cell.lines[0].bold for cell in row)


def _gap(above: Row, below: Row) -> float:
    return _area(above).bottom - _area(below).top


def _area(row: Row) -> Rectangle:
    return Grid([row]).area
