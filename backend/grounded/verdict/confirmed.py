"""Whether a request is one that an operator has confirmed.

Similarity cannot tell: "from Starter to Business" and "from Business to Starter" have a cosine of 0.99. So a rewording
must have the same numbers, names and negation, and either the same words or a meaning that follows in both directions.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from grounded.core.english.figures import figures_in
from grounded.core.english.identifiers import identifiers_in
from grounded.core.english.negation import NEGATION
from grounded.core.english.scope import names_in
from grounded.core.english.terms import terms, words
from grounded.core.english.words import content_terms
from grounded.core.redaction.masks import mask_private
from grounded.core.values import sha256_of
from grounded.verdict.meaning import Meaning
from grounded.verdict.types import Precedent

LEAST_SHARED_TERMS = 0.2
LEAST_SIMILARITY = 0.74
LEAST_ENTAILMENT = 0.8
SHORTLIST = 3

# Ways to ask "how" or "can I" that change nothing about what is asked.
_FRAME = re.compile(
    r"^(?:(?:could|can|would) you (?:please )?(?:tell|show) me |i(?:'d| would)? (?:like|need|want) to know )?"
    r"(?:how (?:do|can|could|would) (?:i|we|you|one)|how to|(?:what is|what's|is there) (?:the|a|any) way to"
    r"|is it possible (?:for (?:me|us) )?to|(?:can|could|may) (?:i|we)|am i able to|are we able to)\b"
)
_FILLERS = frozenset(["a", "an", "the", "my", "our", "i", "we", "please", "just", "actually", "exactly", "do", "does"])
_NEGATION = re.compile(rf"\b(?:{NEGATION}|without|cant|dont|doesnt|wont|isnt|unable|non)\b")
_OBLIGATION = re.compile(r"\b(?:must|should|required|mandatory)\b|\bdo(?:es)? \w+ (?:have|need) to\b")


@dataclass(frozen=True, slots=True)
class _Reading:
    wording: tuple[str, ...]
    """The words that matter, in their order."""
    terms: frozenset[str]
    names: frozenset[str]
    particulars: tuple[object, ...]
    """What must be equal whatever a model thinks."""


def precedents_sha256(precedents: Sequence[Precedent]) -> str | None:
    return sha256_of(*(field for precedent in precedents for field in precedent)) if precedents else None


def resembling(request: str, precedents: Sequence[Precedent]) -> list[Precedent]:
    """The few that could be the same question, the likeliest first. It needs no model."""
    if not precedents:
        return []
    asked = _read(request)
    likeness = {precedent: _likeness(asked, _read(precedent.question)) for precedent in precedents}
    close = [precedent for precedent in precedents if likeness[precedent] >= LEAST_SHARED_TERMS]
    return sorted(close, key=lambda precedent: -likeness[precedent])[:SHORTLIST]


def answering(request: str, precedents: Sequence[Precedent], meaning: Meaning) -> Precedent | None:
    candidates = resembling(request, precedents)
    return next((precedent for precedent in candidates if same_question(request, precedent.question, meaning)), None)


def same_question(one: str, other: str, meaning: Meaning) -> bool:
    if not _likeness(_read(one), _read(other)):
        return False
    if _read(one).wording == _read(other).wording:
        return True
    if (meaning.similarity(one, other) or 0) < LEAST_SIMILARITY:
        return False
    inferences = meaning.inferences(one, other)
    return inferences is not None and all(inference["entailment"] >= LEAST_ENTAILMENT for inference in inferences)


def _likeness(one: _Reading, other: _Reading) -> float:
    """The share of terms in common: 0 when a particular differs, and above any share for the same wording."""
    if one.particulars != other.particulars:
        return 0
    if one.wording == other.wording:
        return 2
    if not (one.names <= other.terms and other.names <= one.terms):
        return 0
    return len(one.terms & other.terms) / (len(one.terms | other.terms) or 1)


@lru_cache(maxsize=50_000)
def _read(question: str) -> _Reading:
    asked = mask_private(question).replace("’", "'")
    folded = " ".join(asked.casefold().split())
    figures = [(figure.measure, figure.quantity) for figure in figures_in(asked) if not figure.is_idiom]
    return _Reading(
        wording=tuple(" ".join(terms(word)) or word for word in words(_FRAME.sub("", folded)) if word not in _FILLERS),
        terms=content_terms(asked),
        names=frozenset(terms(" ".join(names_in(asked)))),
        particulars=(
            figures,
            {identifier.casefold() for identifier in identifiers_in(asked)},
            len(_NEGATION.findall(folded)),
            bool(_OBLIGATION.search(folded)),
        ),
    )
