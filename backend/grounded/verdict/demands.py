"""What the evidence for a request has to hold."""

import re
from dataclasses import dataclass

from grounded.core.english.identifiers import error_codes_in, holds, identifiers_in, without_own_details
from grounded.core.english.words import subject_words
from grounded.core.redaction.masks import mask_private
from grounded.knowledge import Query
from grounded.messages import Request, asks, points_back, split_sentences

CONTEXT_WORDS = 90
"""The models read only the start of a long text, and the request comes after its context."""
STORY_WEIGHT = 0.7
EARLIER_REQUEST_WEIGHT = 0.35
"""It says what "it" stands for. If it counted as a story does, its own answer would vouch for this request."""

_AMOUNT = r"(?:\d[\d,.]*|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fourteen|thirty|few)"
_FIGURES = (
    (
        r"how (?:long|soon|often|frequently)|how many (?:sec|min|hour|day|week|month|year)\w*",
        rf"\b{_AMOUNT}[ -](?:\w+ )?(?:second|minute|hour|day|week|month|year|char)"
        r"|immediate|instant|hourly|daily|weekly|monthly|forever|until|every|never",
    ),
    (r"how much|price|cost|fee", r"[$€£%\d]|free|no (?:charge|cost)"),
    (
        r"how (?:many|old|big|large)|maximum|minimum|max|limit"
        r"|(?:what|which) (?:date|time|number|percent\w*|port|version)",
        r"(?<![\w.-])v?\d+(?!\d|[.)] )|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|unlimited|no limit)\b",
    ),
)


@dataclass(frozen=True)
class Demands:
    query: Query
    asked: str
    """The words that the passage has to cover."""
    identifiers: list[str]
    figure: re.Pattern[str] | None
    """How an answer looks, when the request asks for a duration, a price or a number."""

    def identified_in(self, text: str) -> bool:
        return all(holds(text, identifier) for identifier in self.identifiers)


def demands_of(request: Request) -> Demands:
    context = " ".join(request.context.split()[-CONTEXT_WORDS:])
    in_context = f"{context} {request.text}".strip()
    vague = not subject_words(request.text)
    leans = vague or points_back(request.text)
    weight = EARLIER_REQUEST_WEIGHT if asks(context) and not vague else STORY_WEIGHT
    query = Query(request.text, in_context if context else "", weight, leans)
    asked = without_own_details(mask_private(in_context if vague else request.text))
    identifiers = _identifiers_asked_about(mask_private(request.text))
    if leans and not identifiers:
        identifiers = error_codes_in(mask_private(context))[-1:]
    figures = (answer for asking, answer in _FIGURES if re.search(rf"\b(?:{asking})\b", request.text, re.IGNORECASE))
    figure = next(figures, None)
    return Demands(query, asked, identifiers, re.compile(figure, re.IGNORECASE) if figure else None)


def _identifiers_asked_about(text: str) -> list[str]:
    """All those of the last sentence. Of a story before it, which is about the customer's set-up, only the codes."""
    *story, last = split_sentences(text) or [text]
    return list(dict.fromkeys(error_codes_in(" ".join(story)) + identifiers_in(last)))
