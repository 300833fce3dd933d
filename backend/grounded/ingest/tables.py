"""Writes rows of cells as text in which each row keeps its column names."""

import re
from collections.abc import Sequence

from grounded.domain.ingestion import UnreadableError

Row = Sequence[str]

MOST_CELLS = 10_000_000

# Past this, a header would crowd the row out of its chunk, so each cell is named where it stands.
LONGEST_HEADER = 180
LONGEST_NAME = 60


def markdown_table(rows: Sequence[Row]) -> str:
    """The first row is the header. Empty rows and columns are left out."""
    filled = without_empty_columns([row for row in rows if any(cell.strip() for cell in row)])
    if not filled:
        return ""
    header, *body = [[" ".join(cell.split()) for cell in row] for row in filled]
    if body and len(" | ".join(header)) > LONGEST_HEADER and max(map(len, header)) <= LONGEST_NAME:
        return "\n".join("- " + "; ".join(named_cells(header, row)) for row in body)
    lines = (header, ["---"] * len(header), *body)
    return "\n".join("| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in line) + " |" for line in lines)


def named_cells(header: Row, row: Row) -> list[str]:
    return [f"{name}: {cell}" if name else cell for name, cell in zip(header, row, strict=True) if cell]


def without_empty_columns(rows: Sequence[Row]) -> list[list[str]]:
    """Also makes the rows equally long."""
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell.strip()})
    if len(rows) * len(used) > MOST_CELLS:
        raise UnreadableError(f"A table in it has more than {MOST_CELLS:,} cells. Split it.")
    return [[row[column] if column < len(row) else "" for column in used] for row in rows]
