"""Refuses an answer that another document contradicts on a figure or on yes and no."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grounded.domain.evidence import Check, Citation, Passage
from grounded.domain.verdicts import Confidence, Reason, Ruling, Verdict
from grounded.text.markup import plain_text
from grounded.text.sentences import sentence_spans
from grounded.text.terms import terms
from grounded.verdict.confirmed import same_question
from grounded.verdict.disagreement import affirmed, is_negative, with_the_figure_of
from grounded.verdict.meaning import Meaning
from grounded.verdict.scope import are_siblings, names_in, narrowing_word, subject_terms, tiers_in
from grounded.verdict.words import content_words, subject_words
from grounded.wording.quoting import readable
from grounded.wording.yes_no import opening_of

OTHER_PASSAGES = 5
MOST_INFERENCES = 4
LONGEST_SENTENCE = 400
LEAST_ENTAILMENT = 0.8
LEAST_SIMILARITY = 0.8
MOST_CONTRADICTION = 0.1
LEAST_SHARED_FOR_DENIAL = 0.6

_LIST_MARK = re.compile(r"^(?:-|\d+\.) ")
_TABLE_HEADER = re.compile(r"^(.*\|.*)\n[ |:]*-[ |:-]*$", re.MULTILINE)


@dataclass(frozen=True)
class _Statement:
    text: str
    """As plain text that stands alone."""
    citation: Citation
    terms: frozenset[str]
    passage_terms: frozenset[str]


def unless_contradicted(ruling: Ruling, meaning: Meaning) -> Ruling:
    if ruling.verdict is not Verdict.ANSWERED:
        return ruling
    source = ruling.citations[0].document_id
    others = [passage for passage in ruling.retrieved if passage.document_id != source][:OTHER_PASSAGES]
    asked = frozenset(terms(" ".join(subject_words(ruling.request.text))))
    ours = [
        statement
        for passage in ruling.retrieved
        if passage.document_id == source
        for statement in _statements(passage)
        if any(_overlap(statement.citation, citation) for citation in ruling.citations)
    ]
    pairs = [(our, their) for passage in others for their in _statements(passage) for our in ours]
    suspects = [pair for pair in pairs if _differ(*pair) and _on_one_subject(*pair, asked)]
    suspects.sort(key=lambda pair: -_shared(*pair))
    conflict = next((pair for pair in suspects[:MOST_INFERENCES] if _disagree(*pair, asked, meaning)), None)
    checked = (*ruling.checked, Check(name="conflicts", ran=True, looked_in=len(others), hits=int(bool(conflict))))
    ruling = ruling.changed(checked=checked, models=ruling.models | (meaning.models if suspects else {}))
    return _refused(ruling, [statement.citation for statement in conflict]) if conflict else ruling


def _refused(ruling: Ruling, quotes: list[Citation]) -> Ruling:
    because = f"{quotes[0].filename} and {quotes[1].filename} both answer this, and they disagree."
    passages = {passage.chunk_id: passage for passage in ruling.retrieved}
    return ruling.changed(
        verdict=Verdict.REFUSED,
        reason=Reason.CONFLICTING_SOURCES,
        because=because,
        citations=(),
        conflict=quotes,
        closest=[passages[quote.chunk_id] for quote in quotes],
        confidence=Confidence(label="low", score=0, explanation=because, calibrated=False),
    )


def _statements(passage: Passage) -> Iterator[_Statement]:
    passage_terms = frozenset(terms(passage.searched_text))
    for start, end in sentence_spans(passage.text):
        citation = passage.cite(start, end)
        if end - start > LONGEST_SENTENCE or citation.quote.startswith(("#", "```", "~~~")):
            continue
        if headers := _TABLE_HEADER.findall(passage.text, 0, start):
            citation = citation.model_copy(update={"columns": headers[-1]})
        text = _LIST_MARK.sub("", plain_text(readable(citation), keep_links=False))
        if not text.endswith("?"):
            yield _Statement(text, citation, frozenset(terms(" ".join(content_words(text)))), passage_terms)


def _overlap(one: Citation, other: Citation) -> bool:
    return one.document_id == other.document_id and one.start < other.end and other.start < one.end


def _shared(one: _Statement, other: _Statement) -> float:
    return len(one.terms & other.terms) / (min(len(one.terms), len(other.terms)) or 1)


def _differ(one: _Statement, other: _Statement) -> bool:
    if _opposite_replies(one, other) or with_the_figure_of(one.text, other.text):
        return True
    return _denial(one, other) is not None and _shared(one, other) >= LEAST_SHARED_FOR_DENIAL


def _on_one_subject(one: _Statement, other: _Statement, asked: frozenset[str]) -> bool:
    """Both must bear on the request, and their headings and names must not set them apart."""
    headings = one.citation.heading, other.citation.heading
    for statement, heading in zip((one, other), headings, strict=True):
        if not asked & (statement.terms | set(terms(heading))):
            return False
    own, others_own = subject_terms(headings[0]) - other.passage_terms, subject_terms(headings[1]) - one.passage_terms
    if own and others_own and (own & asked or are_siblings(*headings, own, others_own)):
        return False
    return not (_own_names(one, other, asked) and _own_names(other, one, asked))


def _own_names(statement: _Statement, other: _Statement, asked: frozenset[str]) -> set[str]:
    names = names_in(statement.text) | narrowing_word(statement.text, asked) | tiers_in(statement.citation.heading)
    return set(terms(" ".join(names))) - other.terms - set(terms(other.citation.heading))


def _disagree(one: _Statement, other: _Statement, asked: frozenset[str], meaning: Meaning) -> bool:
    if _opposite_replies(one, other):
        return same_question(_question_above(one), _question_above(other), meaning)
    if agreeing := with_the_figure_of(one.text, other.text):
        # A figure for one plan beside a general one is an exception to it.
        exception = _own_names(one, other, asked) or _own_names(other, one, asked)
        return not exception and _say_the_same(one, other, agreeing, asked, meaning)
    denial = _denial(one, other)
    return denial is not None and _follows(*denial, meaning)


def _say_the_same(one: _Statement, other: _Statement, agreeing: str, asked: frozenset[str], meaning: Meaning) -> bool:
    both_answer = len(asked & one.terms) > 1 and asked & one.terms == asked & other.terms
    inferences = meaning.inferences(one.text, agreeing)
    if inferences is None:
        ours, theirs = set(terms(one.text)), set(terms(agreeing))
        siblings = are_siblings(one.text, agreeing, ours - theirs, theirs - ours)
        return ours <= theirs or theirs <= ours or (both_answer and not siblings)
    if any(inference["entailment"] >= LEAST_ENTAILMENT for inference in inferences):
        return both_answer or (meaning.similarity(one.text, agreeing) or 0) >= LEAST_SIMILARITY
    return both_answer and all(inference["contradiction"] <= MOST_CONTRADICTION for inference in inferences)


def _follows(statement: str, denied: str, meaning: Meaning) -> bool:
    inferences = meaning.inferences(statement, denied)
    if inferences is None:
        return set(terms(denied)) <= set(terms(statement))
    return inferences[0]["entailment"] >= LEAST_ENTAILMENT


def _denial(one: _Statement, other: _Statement) -> tuple[str, str] | None:
    """The one of the two that affirms, and what the other denies."""
    for affirming, denying in ((one, other), (other, one)):
        if not is_negative(affirming.text) and (denied := affirmed(denying.text)):
            return affirming.text, denied
    return None


def _opposite_replies(one: _Statement, other: _Statement) -> bool:
    """A "Yes" and a "No", each under a heading that is a question."""
    if not (_question_above(one) and _question_above(other)):
        return False
    ours, theirs = opening_of(one.text), opening_of(other.text)
    return ours is not None and theirs is not None and ours.affirms != theirs.affirms


def _question_above(statement: _Statement) -> str:
    heading = statement.citation.heading.rpartition(" > ")[2]
    return heading if heading.endswith("?") else ""
