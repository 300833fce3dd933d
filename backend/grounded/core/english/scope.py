"""Which plan or product a text is about."""

import re
from itertools import pairwise

from grounded.core.english.terms import terms
from grounded.core.english.words import GRAMMAR_WORDS, content_terms, content_words, words_of

_CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][\w+#]*|\b[a-z]+[A-Z]\w*")
_QUALIFIED = re.compile(
    r"\b(\w+) (?:plans?|tiers?|editions?|subscriptions?|memberships?|licen[cs]es?|models?|SDKs?|apps?|customers)\b",
    re.IGNORECASE,
)
_TIERS = frozenset(
    [
        "free",
        "starter",
        "basic",
        "lite",
        "standard",
        "plus",
        "pro",
        "professional",
        "premium",
        "business",
        "enterprise",
        "bronze",
        "silver",
        "gold",
        "platinum",
        "monthly",
        "annual",
        "yearly",
    ]
)
# These tell one article from another, and not one product from another.
_GENRES = frozenset(
    terms(
        """faq question answer frequently asked common policy guide handbook manual help centre center support customer
        terms conditions service overview introduction general information detail note article page rules company
        old new current previous legacy updated revised latest draft archived internal public billing account"""
    )
)


def names_in(sentence: str) -> set[str]:
    """In lower case: words capitalised in mid-sentence, and whatever qualifies "plan", "edition" and their like."""
    found = {name.casefold() for name in (*_CAPITALISED.findall(sentence), *_QUALIFIED.findall(sentence))}
    capitalised_tiers = {tier for tier in tiers_in(sentence) - {"free"} if tier.title() in sentence}
    return (found | capitalised_tiers) - GRAMMAR_WORDS


def narrowing_word(sentence: str, asked: frozenset[str]) -> set[str]:
    """The first word, when it narrows what was asked about, as in "Deleted events are kept for…"."""
    match words_of(sentence):
        case [first, second, *_] if first not in GRAMMAR_WORDS and asked.intersection(terms(second)):
            return {first}
    return set()


def subject_terms(heading: str) -> set[str]:
    return {term for term in content_terms(heading) if term not in _GENRES and not term.isdigit()}


def tiers_in(text: str) -> set[str]:
    return set(content_words(text)) & _TIERS


def are_siblings(one: str, other: str, own: set[str], others_own: set[str]) -> bool:
    """Whether they are built alike around terms of their own, as "Boiler warranty" and "Dishwasher warranty" are."""
    return bool(_neighbours(one, own) & _neighbours(other, others_own))


def _neighbours(text: str, own: set[str]) -> set[tuple[str, str]]:
    pairs = [pair for level in text.split(" > ") for pair in pairwise(terms(level))]
    return {("before", second) for first, second in pairs if first in own} | {
        ("after", first) for first, second in pairs if second in own
    }
