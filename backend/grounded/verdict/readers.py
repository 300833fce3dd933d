"""A reader says whether a passage answers a request, and which of its sentences do."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from grounded.core.english.identifiers import without_references
from grounded.core.english.terms import terms
from grounded.core.english.words import rarity
from grounded.messages import Request
from grounded.platform.models.types import PairClassifier, Tagger
from grounded.verdict.split_passage import SplitPassage

SHIPPED_READER = Path(__file__).with_name("reader.safetensors")
ANSWERS, QUOTE = range(2)
"""The trained reader's columns: for the whole passage, and for each sentence."""


class Reading(NamedTuple):
    answers: float | None
    """The log-odds that the passage answers; None from a reader that only picks sentences."""
    quotes: Sequence[float]
    """For each quotable, the log-odds that it belongs in the answer."""


class Reader(Protocol):
    @property
    def name(self) -> str | None:
        """What a calibration is fitted for."""

    def read(self, request: Request, passages: Sequence[SplitPassage]) -> list[Reading]:
        """A passage's reading does not depend on the others. Raises `UnavailableError` if a model cannot load."""


@dataclass(frozen=True)
class TrainedReader:
    model: Tagger

    @property
    def name(self) -> str:
        return self.model.name

    def read(self, request: Request, passages: Sequence[SplitPassage]) -> list[Reading]:
        pieces = [passage.pieces for passage in passages]
        gists = [gist_of(request)]
        if request.leans and request.is_bare:
            # It fits almost any passage, so the passage must fit the turn before it as well.
            gists.append(without_references(request.standalone))
        return [
            Reading(min(float(tags.whole[ANSWERS]) for tags in tagged), tagged[0].pieces[1:, QUOTE].tolist())
            for tagged in zip(*(self.model.tag(pieces, gist) for gist in gists), strict=True)
        ]


@dataclass(frozen=True)
class CrossEncoderReader:
    """Any cross-encoder that scores a question and a passage. It cannot point at sentences, so their words do."""

    model: PairClassifier

    @property
    def name(self) -> str:
        return self.model.name

    def read(self, request: Request, passages: Sequence[SplitPassage]) -> list[Reading]:
        rows = self.model.classify([(request.standalone, passage.whole) for passage in passages]).tolist()
        return [
            Reading(row[-1] - row[0] if len(row) > 1 else row[0], _by_words(request, passage))
            for row, passage in zip(rows, passages, strict=True)
        ]


class WordReader:
    """For when there is no model. It leaves the verdict to the search's scores."""

    name = None

    def read(self, request: Request, passages: Sequence[SplitPassage]) -> list[Reading]:
        return [Reading(None, _by_words(request, passage)) for passage in passages]


def reader_of(model: Tagger | PairClassifier | None) -> Reader:
    if model is None:
        return WordReader()
    return TrainedReader(cast(Tagger, model)) if hasattr(model, "tag") else CrossEncoderReader(model)


def gist_of(request: Request) -> str:
    """The request comes first, since only the start of this is read.

    The reader would look in the passage for a customer's order number, as it does for a code. And it
    overlooks a code that is only in the context, so "How do I fix it?" is given the one that it means.
    """
    asked = without_references(request.text)
    if meant := [code for code in request.codes if request.leans and code not in asked]:
        asked = f"{' '.join(meant)}: {asked}"
    return f"{asked} | Context: {request.context}" if request.context else asked


def _by_words(request: Request, passage: SplitPassage) -> list[float]:
    """The sentence with most of the request's rarer words, and its paragraph, which holds its conditions."""
    asked = {term: 1 + rarity(term) for term in terms(request.text)}
    matches = [sum(asked.get(term, 0) for term in set(terms(quotable.text))) for quotable in passage.quotables]
    if not matches:
        return []
    best = matches.index(max(matches))
    block = passage.quotables[best].block_start
    return [
        1 / (1 + abs(place - best)) if quotable.block_start == block else -10.0
        for place, quotable in enumerate(passage.quotables)
    ]
