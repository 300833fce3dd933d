"""The text that a claim is checked against, and the part of it that bears on the claim."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from wordfreq import zipf_frequency

from grounded.text.markup import plain_text
from grounded.text.sentences import sentence_spans
from grounded.text.terms import terms, words
from grounded.wording.figures import Figure, figures_in

Weights = dict[str, float]

COMMONEST_ZIPF = 7.0
WINDOW_WORDS = 70


class Evidence:
    def __init__(self, markdown: str) -> None:
        self.prose = plain_text(markdown)
        self._searched = squeezed(f"{markdown}\n{self.prose}").casefold()

    @cached_property
    def sentences(self) -> list[str]:
        return [self.prose[start:end] for start, end in sentence_spans(self.prose)]

    @cached_property
    def sentence_terms(self) -> list[frozenset[str]]:
        return [frozenset(content_weights(sentence)) for sentence in self.sentences]

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(self._searched)).union(terms(self.prose))

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_in(self.prose)

    def holds(self, literal: str) -> bool:
        """Whole, so that `7.2` is not found in `7.2.1`, nor a site in the address of one of its pages."""
        pattern = re.escape(squeezed(literal).casefold().removesuffix("/"))
        return re.search(rf"(?<![^\W_]){pattern}(?![^\W_]|[._-]\w)", self._searched) is not None

    def window(self, weights: Weights) -> str:
        """The sentences that hold most of a claim, in their order. A small model reads a short premise best."""
        if len(self.prose.split()) <= WINDOW_WORDS:
            return squeezed(self.prose)
        chosen = covering(weights, self.sentence_terms)[:3]
        return squeezed(" ".join(self.sentences[index] for index in sorted(chosen)))


def squeezed(text: str) -> str:
    return " ".join(text.split())


def content_weights(prose: str) -> Weights:
    """The terms of a text, each weighted by how rare its word is in English. Figures are checked on their own."""
    for figure in reversed(figures_in(prose)):
        prose = f"{prose[: figure.start]} {prose[figure.end :]}"
    return {term: _rarity(word) for word in words(prose) for term in terms(word)}


def coverage(weights: Weights, present: frozenset[str]) -> float:
    total = sum(weights.values())
    return sum(weight for term, weight in weights.items() if term in present) / total if total else 1.0


def covering(weights: Weights, candidates: Sequence[frozenset[str]]) -> list[int]:
    """The candidate that holds most of the terms, then the one that adds most, while any adds something."""
    chosen: list[int] = []
    wanted = weights
    while candidates:
        gains = [sum(wanted[term] for term in sorted(wanted.keys() & candidate)) for candidate in candidates]
        best = gains.index(max(gains))
        if chosen and not gains[best]:
            break
        chosen.append(best)
        wanted = {term: weight for term, weight in wanted.items() if term not in candidates[best]}
    return chosen


@lru_cache(maxsize=50_000)
def _rarity(word: str) -> float:
    zipf = zipf_frequency(word, "en") if word.isascii() else 0
    return min(max(COMMONEST_ZIPF - zipf, 0.5), 4.0)
