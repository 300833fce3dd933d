"""Finds a document that contradicts an answer on a figure or on yes and no."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grounded.core.english.negation import affirmed
from grounded.core.english.scope import are_siblings, names_in, narrowing_word, subject_terms, tiers_in
from grounded.core.english.terms import terms
from grounded.core.english.words import content_words, rarity
from grounded.core.english.yes_no import opening_of
from grounded.knowledge import Check, Citation, Passage
from grounded.messages import Request
from grounded.verdict.confirmed import same_question
from grounded.verdict.disagreement import with_the_figure_of
from grounded.verdict.meaning import Meaning
from grounded.verdict.statements import Statement, statements_in

OTHER_PASSAGES = 5
MOST_SUSPECTS = 3
# A word as rare as this has no synonym, so a passage without it is about something else.
TERM_OF_ART = 0.85
LEAST_SHARED_FOR_FIGURES = 0.25
LEAST_SHARED_FOR_DENIAL = 0.6
LEAST_SIMILARITY = 0.75
LEAST_ENTAILMENT = 0.8
MOST_CONTRADICTION = 0.1


@dataclass(frozen=True)
class Comparison:
    check: Check
    conflict: tuple[Citation, ...] = ()
    """A sentence of the answer, and the one that contradicts it."""
    models: Mapping[str, str] = field(default_factory=dict)


def compare(request: Request, quotes: Sequence[Citation], passages: Sequence[Passage], meaning: Meaning) -> Comparison:
    source = quotes[0].document_id
    others = [passage for passage in passages if passage.document_id != source][:OTHER_PASSAGES]
    quoted = [
        statement
        for passage in passages
        if passage.document_id == source
        for statement in statements_in(passage)
        if any(map(statement.overlaps, quotes))
    ]
    words = content_words(request.text)
    question = _Asked(_terms_of(words), _terms_of([word for word in words if rarity(word) >= TERM_OF_ART]), meaning)
    pairs = [(ours, theirs) for passage in others for theirs in statements_in(passage) for ours in quoted]
    suspects = sorted((pair for pair in pairs if question.is_suspect(*pair)), key=_likeliest_first)
    conflict = next((pair for pair in suspects[:MOST_SUSPECTS] if question.disagree(*pair)), ())
    check = Check(name="conflicts", ran=True, looked_in=len(others), hits=int(bool(conflict)))
    return Comparison(check, tuple(side.citation for side in conflict), meaning.models if suspects else {})


@dataclass(frozen=True)
class _Asked:
    """Compares a sentence of the answer with one of another document, in the light of the request."""

    asked: frozenset[str]
    terms_of_art: frozenset[str]
    meaning: Meaning

    def is_suspect(self, ours: Statement, theirs: Statement) -> bool:
        """By the words alone, which is quick."""
        return self._both_bear_on_the_request(ours, theirs) and _differ(ours, theirs) and not self._apart(ours, theirs)

    def disagree(self, ours: Statement, theirs: Statement) -> bool:
        if _opposite_replies(ours, theirs):
            return same_question(ours.question, theirs.question, self.meaning)
        if agreeing := with_the_figure_of(ours.text, theirs.text):
            # A figure for one plan beside a general one is an exception to it.
            exception = self._own_names(ours, theirs) or self._own_names(theirs, ours)
            return not exception and self._say_the_same(ours.text, agreeing)
        denial = _denial(ours, theirs)
        return denial is not None and self._follows(*denial)

    def _both_bear_on_the_request(self, ours: Statement, theirs: Statement) -> bool:
        if not self.terms_of_art & ours.passage_terms <= theirs.passage_terms:
            return False
        return all(self.asked & statement.terms or self.asked & statement.heading_terms for statement in (ours, theirs))

    def _apart(self, ours: Statement, theirs: Statement) -> bool:
        """Whether their headings or their names show them to be about different plans or products."""
        headings = ours.citation.heading, theirs.citation.heading
        our_own = subject_terms(headings[0]) - theirs.passage_terms
        their_own = subject_terms(headings[1]) - ours.passage_terms
        if our_own and their_own and (our_own & self.asked or are_siblings(*headings, our_own, their_own)):
            return True
        return bool(self._own_names(ours, theirs) and self._own_names(theirs, ours))

    def _own_names(self, statement: Statement, other: Statement) -> frozenset[str]:
        text = statement.text
        names = names_in(text) | narrowing_word(text, self.asked) | tiers_in(statement.citation.heading)
        return _terms_of(list(names)) - other.terms - other.heading_terms

    def _say_the_same(self, one: str, other: str) -> bool:
        ours, theirs = set(terms(one)), set(terms(other))
        both_answer = len(self.asked & ours) > 1 and self.asked & ours == self.asked & theirs
        inferences = self.meaning.inferences(one, other)
        if inferences is None:
            within = (ours <= theirs or theirs <= ours) and bool(self.asked & ours & theirs)
            return within or (both_answer and not are_siblings(one, other, ours - theirs, theirs - ours))
        if any(inference["entailment"] >= LEAST_ENTAILMENT for inference in inferences):
            return both_answer or self._are_close(one, other)
        return both_answer and all(inference["contradiction"] <= MOST_CONTRADICTION for inference in inferences)

    def _follows(self, statement: str, denied: str) -> bool:
        inferences = self.meaning.inferences(statement, denied)
        if inferences is None:
            return set(terms(denied)) <= set(terms(statement))
        return inferences[0]["entailment"] >= LEAST_ENTAILMENT and self._are_close(statement, denied)

    def _are_close(self, one: str, other: str) -> bool:
        """A small entailment model lets almost anything follow from a long sentence on the same topic."""
        return (self.meaning.similarity(one, other) or 0) >= LEAST_SIMILARITY


def _differ(ours: Statement, theirs: Statement) -> bool:
    if _opposite_replies(ours, theirs):
        return True
    shared = ours.shared_with(theirs)
    with_figures = shared >= LEAST_SHARED_FOR_FIGURES and ours.has_figure and theirs.has_figure
    if with_figures and with_the_figure_of(ours.text, theirs.text):
        return True
    return shared >= LEAST_SHARED_FOR_DENIAL and _denial(ours, theirs) is not None


def _denial(ours: Statement, theirs: Statement) -> tuple[str, str] | None:
    """The one of the two that affirms, and what the other denies."""
    if ours.is_negative == theirs.is_negative:
        return None
    affirming, denying = (theirs, ours) if ours.is_negative else (ours, theirs)
    denied = affirmed(denying.text)
    return (affirming.text, denied) if denied else None


def _opposite_replies(ours: Statement, theirs: Statement) -> bool:
    """A "Yes" and a "No", each under a heading that is a question."""
    if not (ours.question and theirs.question):
        return False
    one, other = opening_of(ours.citation.quote), opening_of(theirs.citation.quote)
    return one is not None and other is not None and one.affirms != other.affirms


def _likeliest_first(pair: tuple[Statement, Statement]) -> float:
    return -pair[0].shared_with(pair[1])


def _terms_of(words: list[str]) -> frozenset[str]:
    return frozenset(terms(" ".join(words)))
