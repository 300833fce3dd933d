"""What the search and the words say of a passage, as numbers for the gate."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from grounded.core.english.identifiers import without_own_details
from grounded.core.english.terms import terms
from grounded.core.english.words import content_words, rarity
from grounded.core.redaction.masks import mask_private
from grounded.knowledge import Passage, Statistics, idf, rerank_logit
from grounded.messages import Request
from grounded.verdict.split_passage import SplitPassage

MISSPELLING_RATIO = 0.82
MOST_WORDS = 60
# Beyond this a lead tells nothing more. Without a cap, a collection's only section would win every request.
LEAD_RANGE = (-0.1, 0.12)
SHORT_WORDS, LONG_WORDS = 20, 50
SURE = 1.5
"""In log-odds. Below this, the reader often accepts a passage that is only on the same subject."""

SEARCH_SIGNALS = ("match", "lead")
WORD_SIGNALS = ("widest_gap", "heading", "length")
MODEL_SIGNALS = {"reranker": ("rerank",), "reader": ("reader", "reader_sure", "reader_on_long")}


@dataclass(frozen=True)
class KeyWord:
    text: str
    stems: frozenset[str]
    weight: float
    """The rarer in English and in the collection, the more."""
    is_unknown: bool
    """Whether no document has it."""

    def is_in(self, stems: set[str]) -> bool:
        if self.stems <= stems:
            return True
        may_be_misspelt = self.is_unknown and self.text.isalpha() and rarity(self.text) == 1
        return may_be_misspelt and bool(get_close_matches(min(self.stems), stems, 1, MISSPELLING_RATIO))


def signals_given_by(roles: Iterable[str]) -> list[str]:
    """With models in these roles."""
    return [*SEARCH_SIGNALS, *WORD_SIGNALS, *(signal for role in roles for signal in MODEL_SIGNALS.get(role, ()))]


def asked_in(request: Request) -> str:
    """Less the customer's own numbers and addresses, which no document could hold."""
    return without_own_details(mask_private(request.text))


def key_words(asked: str, statistics: Statistics) -> list[KeyWord]:
    """The weightiest first."""
    unheard_of = idf(0, statistics.entries)
    words = []
    for word in content_words(asked)[:MOST_WORDS]:
        stems = frozenset(terms(word))
        scarcity = max((statistics.weights.get(stem, unheard_of) for stem in stems), default=0) / unheard_of
        words.append(KeyWord(word, stems, (rarity(word) + 0.1) * (1 + scarcity), scarcity == 1))
    return sorted(words, key=lambda word: -word.weight)


def missing_from(passage: Passage, words: Sequence[KeyWord]) -> list[KeyWord]:
    # An article's name and folder often say what its text takes for granted.
    stems = set(terms(f"{passage.filename}\n{SplitPassage.of(passage).whole}"))
    return [word for word in words if not word.is_in(stems)]


def signals_of(
    request: Request, words: Sequence[KeyWord], passage: Passage, found: Sequence[Passage]
) -> dict[str, float]:
    """All but the reader's. `docs/verdict.md` says what each measures."""
    missing = missing_from(passage, words)
    whole = sum(word.weight for word in words) or 1.0
    in_heading = set(terms(passage.heading))
    # Sections and not documents, so that a manual in one file is judged like the same manual in many.
    rivals = (other for other in found if (other.document_id, other.heading) != (passage.document_id, passage.heading))
    rival = max((other.combined_score for other in rivals), default=0.0)
    said = len(f"{request.text} {request.context}".split())
    return {
        "match": passage.combined_score,
        "lead": min(max(passage.combined_score - rival, LEAD_RANGE[0]), LEAD_RANGE[1]),
        "widest_gap": missing[0].weight / whole if missing else 0.0,
        "heading": sum(word.weight for word in words if word.stems <= in_heading) / whole,
        "length": min(max((said - SHORT_WORDS) / (LONG_WORDS - SHORT_WORDS), 0), 1),
        "rerank": rerank_logit(passage),
    }


def with_reading(signals: dict[str, float], answers: float | None) -> dict[str, float]:
    """Adds the reader's. They count for more on a long request, of which the search's scores say less."""
    if answers is None:
        return signals
    sure, on_long = max(answers - SURE, 0), answers * signals["length"]
    return signals | {"reader": answers, "reader_sure": sure, "reader_on_long": on_long}
