"""Writes a sheet as text: an entry a row for questions and answers, and otherwise a table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from statistics import median_low

from grounded.knowledge.formats.entries import ASKS, entries
from grounded.knowledge.formats.rows import LONGEST_NAME, Row, markdown_table, without_empty_columns
from grounded.knowledge.formats.tidy import normalised
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.types import UnreadableError

MOST_ROWS = 250_000
TOO_MANY_ROWS = f"It has more than {MOST_ROWS:,} rows. Split it."
DEEPEST_HEADER = 25

# Each in falling order of how sure it is.
_QUESTION_NAMES = (
    "questions?|frage|pregunta|質問",
    "q|faq|query|problem|issue",
    "title|subject|topic",
    "name|macro|shortcut",
)
_ANSWER_NAMES = (
    "answers?|antwort|réponse|respuesta|回答",
    "reply|response|solution|resolution",
    "a|body|content|text|message",
)
_FIGURE = re.compile(r"[$€£]?\d[\d.,:/ -]*%?")
_INSTEAD_OF_A_FIGURE = re.compile(
    r"unlimited|no limit|free|included|custom|none|n/?a|tb[acd]|varies|unknown|pending|on request|contact \w+"
    r"|yes|no|\W+|.*\d.*",
    re.IGNORECASE,
)


def sheet_markdown(cells: Iterable[Row], transcriber: Transcriber) -> str:
    tables: list[list[Row]] = []
    for block in _blocks(cells):
        if tables and not _is_another_table(block, above=tables[-1]):
            tables[-1] += block
        else:
            tables.append(block)
    return "\n\n".join(_table_markdown(rows, transcriber) for rows in tables)


def _table_markdown(rows: Sequence[Row], transcriber: Transcriber) -> str:
    top = _header_place(rows)
    notes = [" ".join(filter(None, row)).lstrip("#` ") for row in rows[:top]]
    header, *body = without_empty_columns(rows[top:])
    body = [row for row in body if row != header]
    if len(header) == 1:
        return "\n\n".join([*notes, *(row[0] for row in [header, *body])])
    if len(header) == 2 and all(row[0].endswith(ASKS) for row in [header, *body]):
        header, body = ["Question", "Answer"], [header, *body]
    columns = _question_and_answer(header) or _asking_and_longest(body)
    if body and columns and sum(all(row[column] for column in columns) for row in body) >= len(body) / 3:
        return "\n\n".join([*notes, *entries(header, body, *columns, transcriber)])
    return "\n\n".join([*notes, markdown_table([header, *body])])


def _blocks(cells: Iterable[Row]) -> Iterator[list[Row]]:
    """The runs of rows between empty ones."""
    room = MOST_ROWS
    cleaned = ([normalised(cell).strip() if cell else "" for cell in row] for row in cells)
    for is_filled, run in groupby(cleaned, key=any):
        if is_filled:
            block: list[Row] = list(islice(run, room + 1))
            room -= len(block)
            if room < 0:
                raise UnreadableError(TOO_MANY_ROWS)
            yield block


def _is_another_table(block: Sequence[Row], above: Sequence[Row]) -> bool:
    """An empty row alone proves nothing. The row after it must look like names, and unlike the rows above."""
    header = next((row for row in block[:-1] if sum(map(bool, row)) > 1), None)
    if header is None or len(above) < 2 or not all(map(_may_be_name, filter(None, header))):
        return False
    top = _header_place(above[:DEEPEST_HEADER])
    names_above, rows_above = above[top], above[max(top + 1, len(above) - DEEPEST_HEADER) :]
    rows = block[block.index(header) + 1 :][:DEEPEST_HEADER]
    columns = {column for column, name in enumerate(header) if name}
    columns_above = {column for row in (names_above, *rows_above) for column, cell in enumerate(row) if cell}
    repeats_a_name = any(name and name == known for name, known in zip(header, names_above, strict=False))
    repeats_a_value = any(cell and cell == known for cell, known in zip(header, above[-1], strict=False))
    has_known_names = (repeats_a_name and not repeats_a_value) or _question_and_answer(header)
    meets_figures = any(_holds_figures(side, column) for side in (rows_above, rows) for column in columns)
    has_new_columns = len(columns - columns_above) > 1 or (header is not block[0] and not columns <= columns_above)
    return header != names_above and bool(has_known_names or meets_figures or has_new_columns)


def _may_be_name(cell: str) -> bool:
    is_value = _FIGURE.fullmatch(cell) or _INSTEAD_OF_A_FIGURE.fullmatch(cell) or cell.endswith((".", *ASKS))
    return not is_value and len(cell) <= LONGEST_NAME


def _holds_figures(rows: Sequence[Row], column: int) -> bool:
    figures = sum(column < len(row) and bool(_FIGURE.fullmatch(row[column])) for row in rows)
    return figures > len(rows) / 2


def _header_place(rows: Sequence[Row]) -> int:
    """Titles and notes above a header fill fewer cells than the rows below it."""
    filled = [sum(map(bool, row)) for row in rows[:500]]
    usual = median_low([count for count in filled if count > 1] or [1])
    for place, row in enumerate(rows[:DEEPEST_HEADER]):
        if None not in (_column_named(row, _QUESTION_NAMES[:1]), _column_named(row, _ANSWER_NAMES[:1])):
            return place
    for place, row in enumerate(rows[:DEEPEST_HEADER]):
        has_blank_corner = not row[0] and filled[place] > 1
        is_label = filled[place] == 2 and next(filter(None, row)).endswith(":")
        if _question_and_answer(row) or (filled[place] + has_blank_corner >= usual * 0.7 and not is_label):
            return place
    return 0


def _question_and_answer(header: Row) -> tuple[int, int] | None:
    question, answer = _column_named(header, _QUESTION_NAMES), _column_named(header, _ANSWER_NAMES)
    return None if question is None or answer is None or question == answer else (question, answer)


def _asking_and_longest(body: Sequence[Row]) -> tuple[int, int] | None:
    """Whatever its name, a column whose cells ask holds the questions, and the wordiest other one the answers."""
    columns = list(zip(*body[:500], strict=True))
    for question, cells in enumerate(columns):
        if sum(cell.endswith(ASKS) for cell in cells) > max(len(cells) * 0.7, 1):
            others = (column for column in range(len(columns)) if column != question)
            return question, max(others, key=lambda column: sum(map(len, columns[column])))
    return None


def _column_named(header: Row, names: Sequence[str]) -> int | None:
    patterns = (rf"(?:\w+[ _-])?(?:{name})(?:[ _-](?:text|body|html|\(.*\)))?:?" for name in names)
    found = (
        column for pattern in patterns for column, cell in enumerate(header) if re.fullmatch(pattern, cell.lower())
    )
    return next(found, None)
