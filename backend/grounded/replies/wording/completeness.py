"""Whether true sentences are also the whole answer. A model may leave out the point, a step or the exception."""

import re

from grounded.core.english.figures import counted, is_stated, respelled
from grounded.core.english.negation import NEGATION
from grounded.core.markdown.markup import plain_text
from grounded.core.markdown.sentences import sentence_spans
from grounded.replies.claims.cited_text import CitedText, Weights, content_weights, coverage
from grounded.replies.claims.literals import exact_strings, is_code_block

# How much of what is news to the customer must be said: of a clause that matters, and of the whole quote.
CLAUSE_SHARE = 0.5
QUOTE_SHARE = 1 / 3

_STEP = re.compile(r"^[^\S\n]*(?:[-*+]|\d+[.)])\s", re.M)
_CONDITION = r"except|unless|but|if|until|provided|as long as"
_BEFORE_CONDITION = re.compile(rf"\b(?=(?:{_CONDITION})\b)", re.I)
_RESTRICTION = re.compile(rf"\b(?:{_CONDITION}|{NEGATION}|only|however|otherwise|instead|must|requires?)\b", re.I)
_SEQUEL = re.compile(r"(?:then|next|after|afterwards|finally)\b", re.I)


def conveys(wording: str, quote: str, question: str) -> bool:
    """Asides may be left out; the sentence that answers, steps, code, figures and restrictions may not."""
    said = CitedText(wording)
    asked = content_weights(question)
    sentences = [quote[start:end] for start, end in sentence_spans(quote) if not quote.startswith("#", start)]
    relevance = [coverage(asked, CitedText(sentence).terms) for sentence in sentences]
    is_procedure = _STEP.search(quote) is not None
    return _share_said(_prose(quote), said, asked) >= QUOTE_SHARE and all(
        _is_said(sentence, said, asked)
        for sentence, relevant in zip(sentences, relevance, strict=True)
        if is_procedure or relevant == max(relevance) or _is_essential(sentence)
    )


def without_copied_start(quote: str, wording: str) -> str:
    """The quote from its first sentence that the wording does not have word for word. A list stays whole."""
    said = CitedText(wording)
    for start, end in sentence_spans(quote):
        sentence = quote[start:end]
        if _STEP.match(sentence) or "|" in sentence or not said.says(_prose(sentence)):
            return quote[start:]
    return quote


def _is_essential(sentence: str) -> bool:
    return is_code_block(sentence) or bool(
        counted(sentence) or _RESTRICTION.search(sentence) or _SEQUEL.match(sentence)
    )


def _is_said(sentence: str, said: CitedText, asked: Weights) -> bool:
    prose = _prose(sentence)
    return (
        all(map(said.holds, exact_strings(sentence, prose)))
        and all(is_stated(figure, said.figures) for figure in counted(prose))
        and all(_share_said(clause, said, asked) >= CLAUSE_SHARE for clause in _BEFORE_CONDITION.split(prose))
    )


def _share_said(prose: str, said: CitedText, asked: Weights) -> float:
    """Repeating the question's own words tells the customer nothing."""
    weights = content_weights(respelled(prose, said.figures))
    return coverage({term: weight for term, weight in weights.items() if term not in asked}, said.terms)


def _prose(markdown: str) -> str:
    return _STEP.sub("", plain_text(markdown, keep_links=False))
