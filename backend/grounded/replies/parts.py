"""Changes to a draft's parts. None of them loses a word that the operator wrote."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from grounded.replies.types import DraftPart

Parts = tuple[DraftPart, ...]

# Further blank lines stay with the paragraph below, so that joining the parts gives the text exactly.
_PARAGRAPH_BREAK = re.compile(r"(?<=[^\n])\n\n(?=.)", re.DOTALL)
# Fewer words than this may all occur in a quote by chance.
_SHORTEST_QUOTE = 5
_OWN = DraftPart(kind="own", text="")


def text_of(parts: Iterable[DraftPart]) -> str:
    return "\n\n".join(part.text for part in parts)


def placed(parts: Parts, new: DraftPart) -> Parts:
    """Above the holding lines and the closing. Requests that get the same holding line share it."""
    for place, part in enumerate(parts):
        if part.kind == new.kind == "holding" and part.text == new.text:
            return (*parts[:place], part.standing_for([*part.requests, *new.requests]), *parts[place + 1 :])
    below = ("closing",) if new.kind == "holding" else ("holding", "closing")
    place = next((place for place, part in enumerate(parts) if part.kind in below), len(parts))
    return (*parts[:place], new, *parts[place:])


def answering(parts: Parts, new: DraftPart) -> Parts:
    """Takes the place of the request's holding line and likely answer, and of a shorter quote from its passage."""
    if any(part.kind != "likely" and new.text in part.text for part in parts):
        return without(parts, new.requests, ("holding", "likely"))
    for place, part in enumerate(parts):
        if (
            part.sources
            and set(part.sources) <= set(new.sources)
            and part.requests == new.requests
            and not part.touched
        ):
            return without((*parts[:place], new, *parts[place + 1 :]), new.requests, ("holding",))
    return placed(without(parts, new.requests, ("holding", "likely")), new)


def without(parts: Parts, requests: Collection[str], kinds: Collection[str]) -> Parts:
    """A part goes when it stands for no other request, unless the operator has written in it."""
    kept = []
    for part in parts:
        left = [request for request in part.requests if request not in requests]
        if part.kind not in kinds or len(left) == len(part.requests) or (part.touched and not left):
            kept.append(part)
        elif left:
            kept.append(part.standing_for(left))
    return tuple(kept)


def extended(offered: Parts, new: Parts, superseded: Collection[str]) -> Parts:
    """One reply to the requests of both, without those that a correction has superseded."""
    dropped = {*superseded, *(request for part in new for request in part.requests)}
    parts = without(offered, dropped, ("answer", "likely", "holding"))
    if not any(part.requests for part in parts):
        greeting = [part for part in parts if part.kind == "greeting"]
        # The earlier greeting may hold the customer's name.
        return tuple(greeting[0] if greeting and part.kind == "greeting" else part for part in new)
    for part in new:
        if part.requests:
            parts = placed(parts, part)
    return parts


def merged(before: Parts, after: Parts, parts: Parts) -> Parts:
    """Applies to the operator's `parts` what changed between two offered drafts."""
    if parts == before:
        return after
    gone, come = _per_request(before) - _per_request(after), _per_request(after) - _per_request(before)
    for kind, _, request in gone:
        parts = without(parts, [request], [kind])
    covered = {request for part in parts for request in part.requests}
    for part in after:
        if missing := [r for r in part.requests if (part.kind, part.text, r) in come and r not in covered]:
            parts = placed(parts, part.standing_for(missing))
    return parts


def rewritten(parts: Parts, text: str, earlier: Sequence[DraftPart] = ()) -> Parts:
    """The text in parts. A paragraph stays in its part, with its sources, for as long as it resembles itself.

    `earlier` are parts that the draft once held, which an undo or a paste can bring back.
    """
    paragraphs = _PARAGRAPH_BREAK.split(text) if text else []
    owners = {p.strip(): part for part in (*earlier, *parts) if part.kind != "own" for p in _paragraphs(part)}
    present = {paragraph.strip() for paragraph in paragraphs}
    # A quote that still stands may have been copied into another paragraph too.
    models = [(_words(old), part) for old, part in owners.items() if part.sources or old not in present]
    owned = [(owners.get(paragraph.strip()) or _likest(paragraph, models), paragraph) for paragraph in paragraphs]
    return tuple(_gathered(owned))


def _gathered(owned: Iterable[tuple[DraftPart, str]]) -> Iterator[DraftPart]:
    for part, run in groupby(owned, key=lambda pair: pair[0]):
        text = "\n\n".join(paragraph for _, paragraph in run)
        yield part if text == part.text else part.model_copy(update={"text": text, "touched": True})


def _likest(paragraph: str, models: Sequence[tuple[set[str], DraftPart]]) -> DraftPart:
    """A paragraph that joins two quotes rests on the sources of both, and is only likely if either is."""
    words = _words(paragraph)
    alike = [(len(words & old), part) for old, part in reversed(models) if _resembles(words, old)]
    if not alike:
        return _OWN
    _, likest = max(alike, key=lambda pair: (pair[1].kind == "likely", pair[0]))
    sources = dict.fromkeys(source for part in (likest, *(part for _, part in alike)) for source in part.sources)
    return likest.model_copy(update={"sources": tuple(sources)})


def _resembles(words: set[str], old: set[str]) -> bool:
    shared = len(words & old)
    keeps_most = shared > len(old) / 2 and (len(old) >= _SHORTEST_QUOTE or len(words) <= 2 * _SHORTEST_QUOTE)
    return keeps_most or (shared >= _SHORTEST_QUOTE and shared >= 0.8 * len(words))


def _per_request(parts: Parts) -> set[tuple[str, str, str]]:
    return {(part.kind, part.text, request) for part in parts for request in part.requests}


def _paragraphs(part: DraftPart) -> list[str]:
    return _PARAGRAPH_BREAK.split(part.text)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
