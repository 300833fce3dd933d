"""Whether two questions ask the same, so that one answer would serve both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np

from grounded.core.english.identifiers import identifiers_in, without_own_details
from grounded.core.english.terms import terms, words
from grounded.desk.gaps.grouping import AskedQuestion, AsksTheSame, Grouping
from grounded.platform.models.types import Embedder, Floats
from grounded.verdict import Meaning

# Raise it when the rules below change, and everything is grouped anew.
LIKENESS_VERSION = 2
KEYWORD_DIMENSIONS = 512
NEAR = 0.55
CLOSE = 0.8
LEAST_ENTAILMENT = 0.6
MOST_CONTRADICTION = 0.1

# A search drops these, but they are all that "When is it?" and "Where is it?" differ in.
_QUESTION_WORDS = ("when", "where", "who", "why")


@dataclass(frozen=True)
class Likeness:
    embedder: Embedder | None
    meaning: Meaning

    @property
    def space(self) -> str:
        """Groups that were made in another space are made again."""
        return f"{self.embedder.name if self.embedder else 'keywords'}/{LIKENESS_VERSION}"

    def vectors(self, texts: Sequence[str]) -> Floats:
        return self.embedder.embed(texts) if self.embedder else keyword_vectors(texts)

    def embedded(self, texts: Mapping[str, str]) -> list[AskedQuestion]:
        vectors = self.vectors([without_own_details(text) for text in texts.values()])
        return [AskedQuestion(*each, vector) for each, vector in zip(texts.items(), vectors, strict=True)]

    def grouping(self, founders: Sequence[AskedQuestion], same: AsksTheSame | None = None) -> Grouping:
        return Grouping(founders, NEAR, same or self.same)

    def same(self, one: AskedQuestion, other: AskedQuestion, similarity: float) -> bool:
        """An entailment model decides. Without one, the two must have all but the same words."""
        ours, theirs = key_terms(one.text), key_terms(other.text)
        if ours == theirs:
            return True
        # An entailment model takes cancelling a subscription for a way of cancelling an order.
        if name_other_codes(one.text, other.text) or (ours[:-1] == theirs[:-1] and similarity < CLOSE):
            return False
        inferences = self.meaning.inferences(one.text, other.text)
        if inferences is None:
            return similarity >= CLOSE and (set(ours) <= set(theirs) or set(theirs) <= set(ours))
        follows = max(inference["entailment"] for inference in inferences) >= LEAST_ENTAILMENT
        return follows and all(inference["contradiction"] <= MOST_CONTRADICTION for inference in inferences)


@lru_cache(maxsize=10_000)
def key_terms(question: str) -> tuple[str, ...]:
    plain = without_own_details(question)
    found = (*(word for word in words(plain) if word in _QUESTION_WORDS), *terms(plain))
    return found or (question.casefold(),)


def name_other_codes(one: str, other: str) -> bool:
    return {code.casefold() for code in identifiers_in(one)} != {code.casefold() for code in identifiers_in(other)}


def keyword_vectors(texts: Sequence[str]) -> Floats:
    """Unit vectors whose product is about the share of terms in common, for when there is no embedder."""
    vectors = np.zeros((len(texts), KEYWORD_DIMENSIONS), dtype=np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        for term in set(terms(text)) or {text.casefold()}:
            # Two places a term, so that one collision does not make two terms the same.
            for place in divmod(crc32(term.encode(errors="replace")), KEYWORD_DIMENSIONS):
                vector[place % KEYWORD_DIMENSIONS] += 1
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors
