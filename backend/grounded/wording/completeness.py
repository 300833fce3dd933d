"""Whether true sentences are also the whole answer. A model may leave out the point, a step or the exception."""

import re

from grounded.text.markup import plain_text
from grounded.text.sentences import sentence_spans
from grounded.wording.evidence import Evidence, content_weights, coverage
from grounded.wording.figures import figures_in, is_stated
from grounded.wording.literals import exact_strings, is_code_block

CONVEYED_SHARE = 0.5

_STEP = re.compile(r"^\s*(?:[-*+]|\d+[.)])\s", re.M)
_RESTRICTION = re.compile(
    r"\b(?:not|no|never|cannot|\w+n['’]t|only|except|unless|however|but|otherwise|if|must|requires?|until)\b", re.I
)
_SEQUEL = re.compile(r"(?:then|next|after|afterwards|finally)\b", re.I)


def conveys(wording: str, quote: str, question: str) -> bool:
    """Asides may be left out; the sentence that answers, steps, code, figures and restrictions may not."""
    said = Evidence(wording)
    asked = content_weights(question)
    sentences = [quote[start:end] for start, end in sentence_spans(quote) if not quote.startswith("#", start)]
    relevance = [coverage(asked, Evidence(sentence).terms) for sentence in sentences]
    is_procedure = _STEP.search(quote) is not None
    return all(
        _is_said(sentence, said, frozenset(asked))
        for sentence, relevant in zip(sentences, relevance, strict=True)
        if is_procedure or relevant == max(relevance) or _is_essential(sentence)
    )


def _is_essential(sentence: str) -> bool:
    has_figure = any(not figure.is_idiom for figure in figures_in(sentence))
    return has_figure or is_code_block(sentence) or bool(_RESTRICTION.search(sentence) or _SEQUEL.match(sentence))


def _is_said(sentence: str, said: Evidence, asked: frozenset[str]) -> bool:
    prose = _STEP.sub("", plain_text(sentence, keep_links=False))
    if not all(map(said.holds, exact_strings(sentence, prose))):
        return False
    if not all(figure.is_idiom or is_stated(figure, said.figures) for figure in figures_in(prose)):
        return False
    # Repeating the question's own words tells the customer nothing.
    news = {term: weight for term, weight in content_weights(prose).items() if term not in asked}
    return coverage(news, said.terms) >= CONVEYED_SHARE
