"""The text that a claim is checked against, and the part of it that bears on the claim."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from grounded.core.english.courtesy import stated_part
from grounded.core.english.figures import Figure, counted, figures_in
from grounded.core.english.terms import terms, words
from grounded.core.english.words import rarity
from grounded.core.markdown.markup import plain_text
from grounded.core.markdown.sentences import sentence_spans

Weights = dict[str, float]
LEAST_WEIGHT, MOST_WEIGHT = 0.5, 4.0
FIGURE_WEIGHT = 3.0
SHORT_TEXT_WORDS = 70
WINDOW_SENTENCES = 3


class CitedText:
    def __init__(self, markdown: str) -> None:
        self.prose = plain_text(markdown)
        self._searched = squeezed(f"{markdown}\n{self.prose}").casefold()

    @cached_property
    def sentences(self) -> list[str]:
        """One that is too long for a window, such as a list with no full stops, is cut into overlapping pieces."""
        return [piece for start, end in sentence_spans(self.prose) for piece in _pieces(self.prose[start:end])]

    @cached_property
    def sentence_terms(self) -> list[frozenset[str]]:
        return [frozenset(content_weights(sentence)) for sentence in self.sentences]

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(self.prose)).union(*self.sentence_terms)

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_in(self.prose)

    def holds(self, literal: str) -> bool:
        """Whole, so that `7.2` is not found in `7.2.1`, nor a site in the address of one of its pages."""
        pattern = re.escape(squeezed(literal).casefold().removesuffix("/"))
        # A command without its flags, such as --dry-run, is another command.
        flags = r"| --?[a-z]" if " " in literal else ""
        return re.search(rf"(?<![^\W_]){pattern}(?![^\W_]|[./_-]\w{flags})", self._searched) is not None

    def says(self, statement: str) -> bool:
        """Whether the statement is one of the sentences, word for word. A question that it copies states nothing."""
        return tuple(words(statement)) in self._statements

    def added_weight(self, weights: Weights) -> float:
        """The weight of the terms that are not in the sentence most like them."""
        return min(
            (sum(weight for term, weight in weights.items() if term not in present) for present in self.sentence_terms),
            default=sum(weights.values()),
        )

    def window(self, weights: Weights) -> "CitedText":
        """The sentences that hold most of a claim, in their order. A small model reads a short premise best."""
        if len(self.prose.split()) <= SHORT_TEXT_WORDS:
            return self
        chosen = covering(weights, self.sentence_terms)[:WINDOW_SENTENCES]
        return CitedText("\n\n".join(self.sentences[index] for index in sorted(chosen)))

    @cached_property
    def _statements(self) -> set[tuple[str, ...]]:
        return {tuple(words(stated_part(sentence))) for sentence in self.sentences if not sentence.endswith("?")}


def squeezed(text: str) -> str:
    return " ".join(text.split())


def content_weights(prose: str) -> Weights:
    """The terms of a text, each weighted by how rare its word is in English. A figure is one term, its number."""
    figures = counted(prose)
    for figure in reversed(figures):
        prose = f"{prose[: figure.start]} {prose[figure.end :]}"
    weights = {term: _weight(word) for word in words(prose) for term in terms(word)}
    return weights | {f"{figure.number.normalize():f}": FIGURE_WEIGHT for figure in figures}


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


def _pieces(sentence: str) -> list[str]:
    parts, step = sentence.split(), SHORT_TEXT_WORDS // 2
    return [" ".join(parts[start : start + SHORT_TEXT_WORDS]) for start in range(0, max(len(parts) - step, 1), step)]


@lru_cache(maxsize=50_000)
def _weight(word: str) -> float:
    return LEAST_WEIGHT + (MOST_WEIGHT - LEAST_WEIGHT) * (rarity(word) if word.isascii() else 1)
