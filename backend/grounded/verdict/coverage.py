"""Which of a request's words a passage lacks, and how much each of them matters.

A paraphrase and a near miss both lack words. In a paraphrase many are missing, none is central, and each has a
counterpart in the passage. A near miss matches closely but for the one word that it is about.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from grounded.core.english.terms import terms
from grounded.core.english.words import rarity, subject_words
from grounded.knowledge import Statistics, idf
from grounded.platform.models.types import Floats

WordVectors = tuple[list[str], Floats]

MISSPELLING_RATIO = 0.88
LEAST_WEIGHT = 0.1
EVERYDAY_RARITY = 0.35

_NAME = re.compile(r"(?<=[\w,] )[a-z]?[A-Z]\w+")
_OBJECT = re.compile(r"\b(?:(?:an?|the|my|our) (?:(\w+)(?:'s)? )?|(?:to|in|with|on|for|from) )(\w+)\W*$", re.IGNORECASE)
_ACTION = re.compile(
    r"\b(?:how (?:do|can|should|would) (?:i|we|you)|how to|can (?:i|we)|way to|possible to) (\w+)", re.IGNORECASE
)


@dataclass(frozen=True)
class Word:
    text: str
    held: bool
    """Whether the passage has it, in any form."""
    nearby: bool
    """Whether any passage found in the same document has it."""
    rarity: float
    """In English."""
    scarcity: float
    """In the collection: 1 when no document has it."""
    likeness: float = 0.0
    """To the closest word of the passage."""
    centrality: float = 1.0
    """To the meaning of the request."""

    @property
    def weight(self) -> float:
        return self.rarity + LEAST_WEIGHT

    @property
    def gap(self) -> float:
        return 0.0 if self.held else (1 - self.likeness) * self.centrality * (2 + self.rarity + self.scarcity) / 4


def match_words(
    asked: str, passage: str, document: str, statistics: Statistics, vectors: tuple[WordVectors, Floats] | None
) -> list[Word]:
    """`vectors` are those of the request's words and of the passage's."""
    in_passage, in_document = set(terms(passage)), set(terms(document))
    spellings = subject_words(passage)
    meanings = _meanings(*vectors) if vectors else {}
    unheard_of = idf(0, statistics.entries)
    words = []
    for word in subject_words(asked):
        stems = set(terms(word))
        scarcity = max((statistics.weights.get(stem, unheard_of) for stem in stems), default=0) / unheard_of
        held = stems <= in_passage or (scarcity == 1 and _misspells(word, spellings))
        words.append(Word(word, held, held or stems <= in_document, rarity(word), scarcity, *meanings.get(word, ())))
    return words


def word_signals(asked: str, words: Sequence[Word]) -> dict[str, float]:
    names = {name.casefold() for name in _NAME.findall(asked)}
    actions = {action.casefold() for action in _ACTION.findall(asked)}
    whole, held = sum(word.weight for word in words), sum(word.weight for word in words if word.held)
    # For each word that is nowhere near, how fully the passage holds all the others.
    alone = {
        word: (held + LEAST_WEIGHT / 2) / (whole - word.weight + LEAST_WEIGHT / 2) for word in words if not word.nearby
    }
    return {
        "coverage": held / whole if whole else 0.0,
        "widest_gap": max((word.gap for word in words), default=0.0),
        "rare_word_out": max((rest * word.rarity**2 for word, rest in alone.items()), default=0.0),
        "missing_name": max((rest for word, rest in alone.items() if word.text in names), default=0.0),
        "missing_action": max((rest * word.gap for word, rest in alone.items() if word.text in actions), default=0.0),
    }


def unknown_object(asked: str, words: Sequence[Word]) -> str | None:
    """The "dog" of "Can I keep a dog?", when no document has it, and it is a name or the only word missing.

    The models find a dog much like a cat, so this cannot be left to their scores. With no model to vouch for a
    synonym, it is enough that the passage's own document lacks the word.
    """
    ending = _OBJECT.search(asked)
    if ending is None:
        return None
    kind, thing = ending.groups()
    missing = {word.text: word for word in words if not word.held}
    for named in filter(None, (thing, kind)):
        word = missing.get(named.casefold())
        # "A student discount" names another thing.
        # An everyday word, as in "a new laptop" or "my money back", does not.
        if word is None or (kind and word.rarity < EVERYDAY_RARITY):
            continue
        stands_out = (named is thing and named.istitle()) or len(words) > len(missing) == 1
        if stands_out and (word.scarcity == 1 or not (word.nearby or word.likeness)):
            return named
    return None


def without_words(text: str, words: Sequence[str]) -> str:
    unwanted = set(words)
    return " ".join(re.sub(r"[^\W_]+", lambda word: "" if word[0].casefold() in unwanted else word[0], text).split())


def term_share(text: str, statistics: Statistics) -> float:
    """The share of the query's terms that the text holds, weighted by IDF."""
    held = set(terms(text))
    whole = sum(statistics.weights.values())
    return sum(weight for term, weight in statistics.weights.items() if term in held) / whole if whole else 0.0


def _meanings(request: WordVectors, passage: Floats) -> dict[str, tuple[float, float]]:
    words, vectors = request
    if not words or not len(passage):
        return {}
    centre = vectors.sum(axis=0)
    likeness = (vectors @ passage.T).max(axis=1).tolist()
    centrality = (vectors @ centre / np.linalg.norm(centre)).tolist()
    return dict(zip(map(str.casefold, words), zip(likeness, centrality, strict=True), strict=True))


def _misspells(word: str, spellings: list[str]) -> bool:
    return word.isalpha() and rarity(word) == 1 and bool(get_close_matches(word, spellings, 1, MISSPELLING_RATIO))
