"""Reads a request in the light of the turns before it."""

import re
from collections.abc import Sequence

from grounded.core.english.identifiers import identifiers_in
from grounded.core.english.scope import names_in
from grounded.core.english.words import subject_words
from grounded.messages.types import Request

# After a clause with this many subject words, a pronoun most likely stands for one of them.
OWN_ANTECEDENT_WORDS = 2
FRAGMENT_WORDS = 3

MEASURES = frozenset(["long", "often", "soon"])
_WORD = re.compile(r"[^\W_]+")
_PRONOUN = re.compile(
    r"\b(?:its?|they|them|their|these|those|(?:one|there)(?=\W*$)"
    r"|(?:this|that)(?! (?:product|service|app|tool|software|morning|week|month|year)\b))\b",
    re.IGNORECASE,
)
# This "it" stands for what comes after it: "Is it safe to…", "How long does it take for…".
_EMPTY_IT = re.compile(
    r"\bit(?:'s| is)? (?:\w+ ){1,2}(?:to|that|for \w+ to)\b|\bit (?:worth|mean when)\b", re.IGNORECASE
)
_CLAUSE_START = re.compile(r"[,;:.?!] |\b(?:and|or|but|so|to|if|when|after|before|without|that|from|on|in|with)\b")
_FRAGMENT = re.compile(
    r"(?:\w+,? )?(?:what|how) about\b|(?:and )?(?:on|for|in|with|without|after|before) ", re.IGNORECASE
)


def leans_on_context(text: str) -> bool:
    if is_fragment(text) or not subject_words(text):
        return True
    pronoun = _PRONOUN.search(_EMPTY_IT.sub(lambda empty: " " * len(empty[0]), text))
    if pronoun is None:
        return False
    earlier_clauses = _CLAUSE_START.split(text[: pronoun.end()])[:-1]
    return len(subject_words(" ".join(earlier_clauses))) < OWN_ANTECEDENT_WORDS


def is_fragment(text: str) -> bool:
    """As "What about Business?" is."""
    return bool(_FRAGMENT.match(text)) and len(subject_words(text)) <= FRAGMENT_WORDS


def standalone(request: Request) -> str:
    """The request as it can be understood away from its message and its conversation."""
    return f"{request.context} {request.text}".strip() if leans_on_context(request.text) else request.text


def with_history(request: Request, earlier: Sequence[str]) -> Request:
    """A request that names its own subject, or whose message does, inherits nothing."""
    subject = _latest_subject(earlier)
    if not subject or subject_words(request.context) or not leans_on_context(request.text):
        return request
    if is_fragment(request.text) and (asked_again := _with_other_name(subject, request.text)):
        return Request(text=asked_again)
    return Request(text=request.text, context=subject)


def spelled_out(follow_up: Request) -> Request:
    """With the subject in place of "it", so that the passage must cover both: any passage may say that "it is free".

    Of the earlier question only the subject is taken, or the gate would answer that question again.
    """
    wanted = set(subject_words(follow_up.context)) - MEASURES
    places = [word for word in _WORD.finditer(follow_up.context) if word[0].casefold() in wanted]
    subject = follow_up.context[places[0].start() : places[-1].end()] if places else follow_up.context
    text, replaced = _PRONOUN.subn(lambda _: subject, follow_up.text, count=1)
    return Request(text=text if replaced else f"{subject}: {text}", context=follow_up.text)


def _latest_subject(earlier: Sequence[str]) -> str:
    """The last turn that stood alone, passing over follow-ups and thanks."""
    asked = [text for text in reversed(earlier) if subject_words(text)]
    return next((text for text in asked if not leans_on_context(text)), asked[0] if asked else "")


def _with_other_name(question: str, fragment: str) -> str | None:
    """Replaces the last name: "Is SSO on Starter?" and "What about Business?" make "Is SSO on Business?"."""
    old, new = _name_places(question), _name_places(fragment)
    if not old or len(new) != 1:
        return None
    return question[: old[-1].start()] + new[0][0] + question[old[-1].end() :]


def _name_places(text: str) -> list[re.Match[str]]:
    names = sorted(identifiers_in(text) or names_in(text), key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"
    return list(re.finditer(pattern, text, re.IGNORECASE)) if names else []
