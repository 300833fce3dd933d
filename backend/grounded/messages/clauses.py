"""What the message model is shown, and how its scores for each word are read as clauses with roles."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

import numpy as np

from grounded.messages.form import Line
from grounded.messages.mail_forms import without_prefixes
from grounded.platform.models.types import Floats


class Label(IntEnum):
    """The first columns of the model's scores."""

    QUESTION = 0
    ORDER = 1
    CONTEXT = 2
    TRIED = 3
    COURTESY = 4
    SETTLED = 5
    INSTRUCTION = 6


LABELS = slice(0, len(Label))
STARTS, LEANS, CODE = range(len(Label), len(Label) + 3)
"""Log-odds that the word starts a clause, that its request needs an earlier message, and that it is asked about."""
NEED = slice(CODE + 1, CODE + 17)
"""A point for the need that is stated. The clauses that state one need lie close together."""
SAME_NEED_BIAS = 4.0
CODE_DOUBT = -1.5
"""In log-odds. A code that is wrongly required costs a hand-off, and one that is wrongly ignored a wrong answer."""

LINE_BREAK = "¶"
SUBJECT = "Subject:"
WORD_CHARACTERS = 40
_WORD = re.compile(r"\S+")


@dataclass(frozen=True)
class Word:
    """A word of the message, or a sign of its layout that takes up no place in it."""

    text: str
    start: int
    end: int
    after_gap: bool = False
    """Whether something was left out before it."""
    in_subject: bool = False
    is_fenced: bool = False


@dataclass(frozen=True)
class Clause:
    words: Sequence[Word]
    scores: Floats

    @property
    def text(self) -> str:
        text = " ".join(word.text for word in self.words)
        return without_prefixes(text) if self.words[0].in_subject else text

    @property
    def odds(self) -> Floats:
        """The probability of each label."""
        raised = np.exp(self.scores[:, LABELS] - self.scores[:, LABELS].max(axis=1, keepdims=True))
        return np.asarray((raised / raised.sum(axis=1, keepdims=True)).mean(axis=0), dtype=np.float32)

    @property
    def asks(self) -> float:
        return float(self.odds[[Label.QUESTION, Label.ORDER]].sum())

    @property
    def leans(self) -> float:
        return float(self.scores[:, LEANS].mean())

    @property
    def asked_about(self) -> list[str]:
        return [word.text for word, score in zip(self.words, self.scores[:, CODE], strict=True) if score > CODE_DOUBT]

    def same_need(self, other: "Clause") -> float:
        """In log-odds."""
        apart = self.scores[:, NEED].mean(axis=0) - other.scores[:, NEED].mean(axis=0)
        return SAME_NEED_BIAS - float(apart @ apart)


def words_in(lines: Iterable[Line]) -> list[Word]:
    words: list[Word] = []
    after_gap = False
    for line in lines:
        if line.role:
            after_gap = True
            continue
        signs = [LINE_BREAK] * bool(words) + [SUBJECT] * line.is_subject
        words += [Word(sign, line.start, line.start) for sign in signs]
        for found in _WORD.finditer(line.text):
            start, end = line.start + found.start(), line.start + found.end()
            words.append(Word(found[0], start, end, after_gap, line.is_subject, line.is_fenced))
            after_gap = False
    return words


def shown(words: Iterable[Word]) -> list[str]:
    """The start of a link or a hash says as much as the whole."""
    return [word.text[:WORD_CHARACTERS] for word in words]


def clauses_of(words: Sequence[Word], scores: Floats) -> Iterator[Clause]:
    real = [place for place, word in enumerate(words) if word.end > word.start]
    words, scores = [words[place] for place in real], scores[real]
    starts = [
        place
        for place, word in enumerate(words)
        if not place or word.after_gap or word.is_fenced != words[place - 1].is_fenced or scores[place, STARTS] > 0
    ]
    for first, last in pairwise([*starts, len(words)]):
        yield Clause(words[first:last], scores[first:last])
