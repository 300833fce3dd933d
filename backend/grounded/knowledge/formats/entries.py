"""Writes the rows of a sheet of questions and answers, each as an entry under its own heading."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from grounded.core.markdown.blocks import blocks
from grounded.core.markdown.markup import named_cells
from grounded.knowledge.formats.html import markdown_of, parse_html
from grounded.knowledge.formats.rows import LONGEST_NAME, Row
from grounded.knowledge.formats.transcriber import Transcriber

ASKS = ("?", "？")

_HTML = re.compile(r"</(?:p|div|ul|ol|a|b|strong|s|del|sup|span)>|<br ?/?>")
# The name of a column, and the values in it that take an entry out of use.
_WITHDRAWN = {
    "(?:article |publication )?(?:status|state)": (
        "archived|draft|retired|obsolete|outdated|unpublished|deleted|inactive|deprecated|expired|do not .*"
    ),
    r"(?:is[ _])?(?:published|active|live)\??": "false|no|n|0",
    r"(?:is[ _])?(?:draft|archived|deleted)\??": "true|yes|y|1",
}
_NOTES = re.compile(r"(?:internal|private|author'?s?|reviewer'?s?)[ _](?:notes?|comments?)", re.IGNORECASE)
_BOOKKEEPING = re.compile(r"\b(?:id|no|number|url|link|date|created|updated|modified|author|owner)\b|#", re.IGNORECASE)


def entries(header: Row, body: Sequence[Row], question: int, answer: int, transcriber: Transcriber) -> Iterator[str]:
    """A question without an answer is left out, since it would match well and answer nothing."""
    others = [column for column in range(len(header)) if column not in (question, answer)]
    rows = list(_published(header, _with_answers_whole(body, answer), transcriber))
    telling = _telling_columns(header, rows, question, others)
    strays = []
    for row in rows:
        if row[question] and row[answer]:
            text = markdown_of(parse_html(row[answer]), transcriber) if _HTML.search(row[answer]) else row[answer]
            columns = telling[_on_one_line(row[question]).casefold()]
            details = _named(header, row, [column for column in others if column not in columns])
            heading, text = _on_one_line(row[question]), _contained(text)
            if case := _named(header, row, columns):
                # In the answer's first sentence too, since that may be quoted alone.
                gap = " " if all(block.kind == "paragraph" for block in islice(blocks(text), 1)) else "\n"
                heading, text = f"{heading} ({case})", f"({case}){gap}{text}"
            yield f"### {heading}\n\n{text}\n\n{details}".strip()
        elif not row[question].endswith(ASKS):
            strays.append("- " + _on_one_line(named_cells(header, row)))
    if strays:
        yield "### Other rows\n\n" + "\n".join(strays)


def _published(header: Row, rows: Sequence[Row], transcriber: Transcriber) -> Iterator[Row]:
    states = [
        (column, re.compile(values, re.IGNORECASE))
        for column, name in enumerate(header)
        for names, values in _WITHDRAWN.items()
        if re.fullmatch(names, name, re.IGNORECASE)
    ]
    notes = [bool(_NOTES.fullmatch(name)) for name in header]
    for row in rows:
        if any(withdrawn.fullmatch(row[column]) for column, withdrawn in states):
            transcriber.leave_out("unpublished", named_cells(header, row))
        else:
            yield [
                transcriber.written("comment", cell) if is_note else cell
                for cell, is_note in zip(row, notes, strict=True)
            ]


def _telling_columns(header: Row, rows: Sequence[Row], question: int, others: Sequence[int]) -> dict[str, list[int]]:
    """For each question, the columns that tell its rows apart, such as the plan or the country."""
    twins = defaultdict(list)
    for row in rows:
        twins[_on_one_line(row[question]).casefold()].append(row)
    candidates = [column for column in others if not _BOOKKEEPING.search(header[column].replace("_", " "))]

    def tells_apart(column: int, alike: Sequence[Row]) -> bool:
        values = {row[column].casefold() for row in alike}
        return len(values) > 1 and max(map(len, values)) <= LONGEST_NAME

    return {asked: [one for one in candidates if tells_apart(one, alike)] for asked, alike in twins.items()}


def _named(header: Row, row: Row, columns: Sequence[int]) -> str:
    return named_cells([header[column] for column in columns], [_on_one_line(row[column]) for column in columns])


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _with_answers_whole(body: Sequence[Row], answer: int) -> Sequence[Row]:
    """A row that holds nothing but an answer goes on with the one above."""
    rows: list[list[str]] = []
    for row in body:
        if rows and row[answer] and sum(map(bool, row)) == 1:
            rows[-1][answer] = f"{rows[-1][answer]}\n{row[answer]}".strip()
        else:
            rows.append(list(row))
    return rows


def _contained(answer: str) -> str:
    """Neither a heading nor an open code fence in one answer may take in the next."""
    if answer.count("```") % 2:
        answer = answer.replace("```", "")
    return answer if "```" in answer else re.sub(r"(?m)^#{1,3}(?= )", "####", answer)
