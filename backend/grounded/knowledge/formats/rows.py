"""Writes rows of cells as text in which each row keeps its column names."""

import re
from collections.abc import Sequence
from itertools import pairwise

from grounded.core.markdown.markup import named_cells
from grounded.knowledge.types import UnreadableError

Row = Sequence[str]

MOST_CELLS = 10_000_000
WIDEST_SPAN = 100

# Past this, a header would crowd the row out of its chunk, so each cell is named where it stands.
LONGEST_HEADER = 180
LONGEST_NAME = 60

# An amount, an address or a sentence is a value, where a year may well name a column.
_VALUE = re.compile(r"(?!(?:19|20)\d\d$)[$€£+]?\d[\d.,:/ %-]*|\S+@\S+|https?://\S+|(?:\S+ ){4,}\S+\.")


def markdown_table(rows: Sequence[Row]) -> str:
    """The first row is the header, unless it is plainly a row like the others. Empty rows and columns are left out."""
    filled = without_empty_columns([row for row in rows if any(cell.strip() for cell in row)])
    if not filled:
        return ""
    header, *body = _with_one_header([[" ".join(cell.split()) for cell in row] for row in filled])
    body = _with_their_groups(body)
    if len(header) == 2 and header[0] and (header[0].endswith(":") or _VALUE.fullmatch(header[1])):
        return labelled_values([header, *body])
    if body and len(" | ".join(header)) > LONGEST_HEADER and max(map(len, header)) <= LONGEST_NAME:
        return "\n".join("- " + named_cells(header, row) for row in body)
    lines = (header, ["---"] * len(header), *body)
    return "\n".join("| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in line) + " |" for line in lines)


def labelled_values(rows: Sequence[Row]) -> str:
    """For two columns without names, in which each row says what it holds."""
    return "\n".join("- " + " ".join(_labelled(label, value).split()) for label, value in rows if label or value)


def _labelled(label: str, value: str) -> str:
    return f"{label}: {value}" if value and label[-1:] not in ("", ":", "?", ".") else f"{label} {value}"


def _with_one_header(rows: list[list[str]]) -> list[list[str]]:
    """Joins a name that spans columns, and so stands in each, to the names of their own below it."""
    if len(rows) < 3:
        return rows
    columns = list(zip(*rows[:2], strict=True))
    is_divided = any(left[0] and left[0] == right[0] and left[1] != right[1] for left, right in pairwise(columns))
    names = [dict.fromkeys(filter(None, column)) for column in columns]
    has_values = [any(map(_VALUE.fullmatch, row)) for row in rows[1:3]]
    are_names = len(names[0]) < 2 or rows[0][0] == rows[0][1] or has_values == [False, True]
    return [[" ".join(name) for name in names], *rows[2:]] if is_divided and are_names else rows


def _with_their_groups(body: list[list[str]]) -> list[list[str]]:
    """Where rows of one name stand under lone cells such as "Europe" and "Asia", each takes its group's name."""
    is_group = [bool(row[0]) and len(row[0]) <= LONGEST_NAME and not any(row[1:]) for row in body]
    names = [row[0] for row, heads in zip(body, is_group, strict=True) if row[0] and not heads]
    if sum(is_group) < 2 or not is_group[0] or len(set(names)) == len(names):
        return body
    rows, group = [], ""
    for row, heads in zip(body, is_group, strict=True):
        if heads:
            group = row[0].strip("*: ")
        else:
            rows.append([f"{group}: {row[0]}", *row[1:]])
    return rows


def without_empty_columns(rows: Sequence[Row]) -> list[list[str]]:
    """Also makes the rows equally long."""
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell.strip()})
    if len(rows) * len(used) > MOST_CELLS:
        raise UnreadableError(f"A table in it has more than {MOST_CELLS:,} cells. Split it.")
    return [[row[column] if column < len(row) else "" for column in used] for row in rows]
