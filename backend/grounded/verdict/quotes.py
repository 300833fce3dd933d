"""Quotes the sentences that the reader points at, with the steps, lists and code that their form ties to them."""

import re
from collections.abc import Iterator, Mapping, Sequence

from grounded.core.english.identifiers import holds, opens_with_one_like
from grounded.core.english.terms import terms
from grounded.core.english.words import content_terms
from grounded.knowledge import Citation, Passage
from grounded.messages import Request
from grounded.verdict.judge import Candidate
from grounded.verdict.split_passage import Quotable

WORD_BUDGET = 85
"""Further sentences are added only within this. The best one and what belongs to it are quoted whole."""
WORTH_QUOTING = -1.5
"""In log-odds. A sentence too many costs less than a condition left out."""
WORTH_QUOTING_NEXT = -3.0
"""The same for the sentence after the best one in its paragraph, which is where an exception most often stands."""
TRIED_SHARE = 0.5
"""Of a sentence's words. A customer who has only tried something else on the same subject uses fewer."""

_WORDS = re.compile(r"[^\W_]")


def quotes(candidates: Sequence[Candidate], threshold: float, codes: Sequence[str] = ()) -> list[Citation]:
    """From the first candidate, and from any other of its document that is as likely as `threshold` to answer.

    The first one's section comes first, since a sentence from another may make sense only after it.
    """
    best, *others = candidates
    also = [
        each
        for each in others
        if each.probability >= threshold and each.passage.document_id == best.passage.document_id
    ]
    said: set[str] = set()
    citations: list[Citation] = []
    words = 0
    for candidate in (best, *also):
        chosen: set[Quotable] = set()
        for group in _best_first(candidate, codes):
            # Passages overlap, and articles repeat themselves.
            new = [quotable for quotable in group if quotable.text not in said]
            length = sum(len(quotable.text.split()) for quotable in new)
            if not said or words + length <= WORD_BUDGET:
                chosen.update(new)
                said.update(quotable.text for quotable in new)
                words += length
        citations += _runs(candidate.passage, sorted(chosen, key=lambda quotable: quotable.start))
    return sorted(citations, key=lambda citation: (citation.heading != best.passage.heading, citation.start))


def was_tried(candidate: Candidate, request: Request) -> bool:
    """Whether the sentence that answers best says what the customer has already done."""
    quotables = candidate.text.quotables
    best = _ranked(candidate.reading.quotes, _entries(quotables, request.codes))[0]
    advised = content_terms(quotables[best].text)
    return len(advised & set(terms(request.tried))) > max(1, TRIED_SHARE * len(advised))


def _ranked(scores: Sequence[float], entries: Mapping[int, set[str]]) -> list[int]:
    naming = {place for place, named in entries.items() if named}
    places = set(range(len(scores))) - (entries.keys() - naming if naming else set())
    return sorted(places, key=lambda place: (place not in naming, -scores[place], place))


def _entries(quotables: Sequence[Quotable], codes: Sequence[str]) -> dict[int, set[str]]:
    """The places that belong to a table's row or to a paragraph on one code, with the asked-about codes that it names.

    The reader takes one code for another, so these are chosen by an exact match.
    """
    openings = {quotable.block_start: quotable.text for quotable in reversed(quotables)}
    lettered = [code for code in codes if code[0].isalpha() and code[-1].isdigit()]
    return {
        place: {code for code in codes if holds(openings[quotable.block_start], code)}
        for place, quotable in enumerate(quotables)
        if quotable.kind == "row" or any(opens_with_one_like(openings[quotable.block_start], code) for code in lettered)
    }


def _best_first(candidate: Candidate, codes: Sequence[str]) -> Iterator[Sequence[Quotable]]:
    quotables, scores = candidate.text.quotables, candidate.reading.quotes
    entries = _entries(quotables, codes)
    best, *others = _ranked(scores, entries)
    unquoted = set(codes) - entries.get(best, set())
    yield _belonging(quotables, best)
    for place in others:
        is_next = place == best + 1 and quotables[place].block_start == quotables[best].block_start
        named = entries.get(place, set())
        if named & unquoted or scores[place] > (WORTH_QUOTING_NEXT if is_next else WORTH_QUOTING):
            unquoted -= named
            yield _belonging(quotables, place)


def _belonging(quotables: Sequence[Quotable], place: int) -> Sequence[Quotable]:
    first = last = place
    while first > 0 and _needs(quotables[first], before=quotables[first - 1]):
        first -= 1
    while last + 1 < len(quotables) and _completes(quotables[last + 1], quotables[first : last + 1]):
        last += 1
    return [*_introduction(quotables, first), *quotables[first : last + 1]]


def _introduction(quotables: Sequence[Quotable], place: int) -> list[Quotable]:
    """The line above a list, without which an item may say the opposite of what it means."""
    if quotables[place].kind != "item":
        return []
    above = [quotable for quotable in quotables[:place] if quotable.kind != "item"][-1:]
    return [quotable for quotable in above if quotable.text.endswith(":")]


def _needs(quotable: Quotable, before: Quotable) -> bool:
    if quotable.is_step and before.is_step:
        return True
    return (quotable.kind == "code" or quotable.is_step) and before.text.endswith(":")


def _completes(quotable: Quotable, quoted: Sequence[Quotable]) -> bool:
    last = quoted[-1]
    if last.text.endswith((":", "?")) or (quotable.is_step and any(earlier.is_step for earlier in quoted)):
        return True
    announced = any(earlier.text.endswith(":") for earlier in quoted)
    return quotable.kind == "code" or (quotable.kind in ("item", "row") and quotable.kind == last.kind and announced)


def _runs(passage: Passage, quotables: Sequence[Quotable]) -> Iterator[Citation]:
    """Neighbouring sentences become one quote."""
    others = list(quotables)
    while others:
        first = last = others.pop(0)
        while others and not _WORDS.search(passage.text, last.end, others[0].start):
            last = others.pop(0)
        yield passage.cite(first.start, last.end).model_copy(update={"columns": first.columns})
