"""Messages whose clauses carry their roles, as `[1] Do you ship? [o] Thanks.` does."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grounded.core.errors import InvalidInputError
from grounded.messages import Label

_MARK = re.compile(r"\[(\d[!^]{0,2}|[ctopi])\] ")
_BETWEEN_MESSAGES = re.compile(r"^====\s*$", re.MULTILINE)
_CODE = re.compile(r"\{\{(.*?)\}\}")
_LABELS = {"c": Label.CONTEXT, "t": Label.TRIED, "o": Label.COURTESY, "p": Label.SETTLED, "i": Label.INSTRUCTION}


@dataclass(frozen=True)
class MarkedClause:
    text: str
    """With the white space that follows it."""
    label: Label
    need: int = 0
    """From 1, for a request."""
    leans: bool = False
    codes: tuple[str, ...] = ()


MarkedMessage = Sequence[MarkedClause]


def read_marked(path: Path) -> list[MarkedMessage]:
    messages = [text.strip() for text in _BETWEEN_MESSAGES.split(path.read_text(encoding="utf-8")) if text.strip()]
    for number, text in enumerate(messages, start=1):
        if not _MARK.match(text):
            raise InvalidInputError(f"{path}: message {number} does not start with a mark such as [1].")
    return [marked(text) for text in messages]


def marked(text: str) -> MarkedMessage:
    _, *parts = _MARK.split(text)
    return [_clause(mark, words) for mark, words in zip(parts[::2], parts[1::2], strict=True) if words.strip()]


def text_of(clauses: Iterable[MarkedClause]) -> str:
    return "".join(clause.text for clause in clauses)


def _clause(mark: str, text: str) -> MarkedClause:
    plain, codes = _CODE.sub(r"\1", text), tuple(_CODE.findall(text))
    if mark in _LABELS:
        return MarkedClause(plain, _LABELS[mark], codes=codes)
    return MarkedClause(plain, Label.ORDER if "!" in mark else Label.QUESTION, int(mark[0]), "^" in mark, codes)
