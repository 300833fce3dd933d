"""Decides what becomes of each unit that the model writes."""

from collections.abc import Sequence
from dataclasses import dataclass

from grounded.core.english.terms import terms
from grounded.core.markdown.labels import without_labels
from grounded.knowledge import Citation
from grounded.replies.claims.checker import NO_FACT, STRICT_RULE, ClaimChecker
from grounded.replies.claims.cited_text import CitedText, covering
from grounded.replies.types import Verification
from grounded.replies.wording.stream import Segment
from grounded.verdict import readable


@dataclass(frozen=True)
class Review:
    text: str
    """Without the model's own labels."""
    gap: str
    verification: Verification
    numbers: tuple[int, ...]
    """The citations that support it; none for courtesy."""
    notice: str | None


class Reviewer:
    def __init__(self, checker: ClaimChecker, citations: Sequence[Citation], question: str) -> None:
        self._checker = checker
        self._question = question
        self._numbers = [citation.number for citation in citations]
        self._sources = [f"{citation.heading}:\n\n{readable(citation)}" for citation in citations]
        self._terms = [frozenset(terms(source)) for source in self._sources]

    def review(self, unit: Segment) -> Review:
        """Tries the quote that is most like the text, and then with it all that add some of its words."""
        text = without_labels(unit.text, "\n".join(self._sources)).strip()
        likely = covering(dict.fromkeys(terms(text), 1.0), self._terms)
        used = likely[:1]
        verification = self._check(text, used)
        if not verification.supported and len(likely) > 1:
            used = likely
            verification = self._check(text, used)
        numbers = () if verification is NO_FACT else tuple(self._numbers[index] for index in used)
        return Review(text, unit.gap, verification, numbers, STRICT_RULE if self._checker.is_strict() else None)

    def _check(self, text: str, sources: list[int]) -> Verification:
        evidence = CitedText("\n\n".join(self._sources[index] for index in sources))
        return self._checker.check(text, evidence, self._question)
