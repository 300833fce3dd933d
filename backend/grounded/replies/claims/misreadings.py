"""Ways to change a text's meaning with its own words, which a small entailment model often misses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grounded.core.english.figures import Figure, counted
from grounded.core.english.negation import NEGATION
from grounded.core.english.terms import terms
from grounded.replies.claims.cited_text import CitedText, content_weights, covering

_CLAUSE_BREAK = re.compile(r",\s|\s(?:and|but|or|while|whereas)\s")
_CAPITALISED = re.compile(r"\b[A-Z]\w+")
_TAKES = re.compile(r"\btak(?:es?|ing)\b(?: about| around| up to)? \Z")
_TIME_ALLOWED = re.compile(r"\b(?:you (?:can|may|must|should|need|have)|(?:can|may|must) be|if you)\b", re.I)
_NEGATION = re.compile(rf"\b(?:{NEGATION}|without|except|unless)\b", re.I)


@dataclass(frozen=True)
class _Clause:
    text: str
    figures: list[Figure]

    @property
    def names(self) -> set[str]:
        return set(terms(" ".join(_CAPITALISED.findall(self.text))))


def misread_figure(prose: str, evidence: CitedText) -> str | None:
    """Says how a figure that is in the evidence is wrongly used."""
    stated = [clause for sentence in evidence.sentences for clause in _clauses(sentence)]
    for clause in _clauses(prose):
        for figure in clause.figures:
            homes = [other for other in stated if any(map(figure.equals, other.figures))]
            rivals = [other for other in stated if any(rival.measure == figure.measure for rival in other.figures)]
            if homes and _is_swapped(set(terms(clause.text)), homes, rivals):
                return f"The evidence gives “{figure.text}” for something else."
            if homes and _TAKES.search(clause.text, 0, figure.start) and all(map(_is_deadline, homes)):
                return f"The evidence gives “{figure.text}” as the time allowed, not the time taken."
    return None


def changes_polarity(prose: str, evidence: CitedText) -> bool:
    """Whether only one of a claim and the sentence most like it is negative. Crude, so only for want of a model."""
    closest = covering(content_weights(prose), evidence.sentence_terms)[:1]
    return any(bool(_NEGATION.search(evidence.sentences[index])) != bool(_NEGATION.search(prose)) for index in closest)


def _is_swapped(claimed: set[str], homes: list[_Clause], rivals: list[_Clause]) -> bool:
    """The figure stands beside a name that the claim lacks, and a name that the claim has stands beside another."""
    at_home = {term for home in homes for term in terms(home.text)}
    named_elsewhere = any((rival.names & claimed) - at_home for rival in rivals)
    return named_elsewhere and all(home.names - claimed for home in homes)


def _is_deadline(clause: _Clause) -> bool:
    return "take" not in terms(clause.text) and _TIME_ALLOWED.search(clause.text) is not None


def _clauses(sentence: str) -> Iterator[_Clause]:
    """The stretches of a sentence around its figures. Words before a break go with the next figure, if any."""
    figures = counted(sentence)
    start = 0
    for figure, following in zip(figures, [*figures[1:], None], strict=False):
        cut = _CLAUSE_BREAK.search(sentence, figure.end, following.start) if following else None
        if cut or following is None:
            text = sentence[start : cut.start() if cut else None]
            yield _Clause(text, counted(text))
            start = cut.end() if cut else start
