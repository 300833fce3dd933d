"""Passwords that a sentence mentions without assigning them, as in "I tried Tr0ub4dor as my password"."""

import re
from itertools import accumulate

from grounded.core.redaction.looks import could_be_password, is_surely_password
from grounded.core.redaction.rules import PASSWORD, SECRET, compiled

WORDS_IN_REACH = 10

_SIGNING_IN = compiled(rf"\b (?: {PASSWORD}s? | pwd? | credentials | (?:log|sign)(?:ged|ed|ging|ing)? [ -]?[io]n ) \b")
_TYPING = frozenset({"tried", "trying", "typed", "typing", "entered", "entering", "pasted", "put", "chose"})
_FILLERS = frozenset({"both", "either", "in", "just"})
_LISTING = frozenset({"and", "or", "then", "to"})
_WORD = re.compile(r"(\S++)(\s*+)")
_OPENING, _CLOSING = "(\"'`“‘", ".,;:?)\"'`”’"


def mask_mentioned_passwords(text: str) -> str:
    """Masks a word near talk of signing in, if it looks like nothing else or is said to have been typed."""
    if not _SIGNING_IN.search(text):
        return text
    found = _WORD.findall(text)
    words = [word for word, _ in found]
    values = [word.lstrip(_OPENING).rstrip(_CLOSING) for word in words]
    for place in _places_in_reach(found):
        value = values[place]
        two_before, before = ["", "", *values[max(0, place - 2) : place]][-2:]
        verb = two_before if before.lower() in _FILLERS else before
        typed = verb.lower() in _TYPING or (two_before == SECRET and before.lower() in _LISTING)
        if is_surely_password(value) or (typed and could_be_password(value)):
            words[place], values[place] = words[place].replace(value, SECRET), SECRET
    indent = text[: len(text) - len(text.lstrip())]
    return indent + "".join(word + space for word, (_, space) in zip(words, found, strict=True))


def _places_in_reach(found: list[tuple[str, str]]) -> list[int]:
    """Those in the same sentence as a mention, and not far from it: a log is one endless sentence."""
    ends = (word.endswith((".", "?")) or space.count("\n") > 1 for word, space in found)
    sentences = list(accumulate(ends, initial=0))
    pairs = (f"{before} {word}" for (before, _), (word, _) in zip([("", ""), *found], found, strict=False))
    mentions = (place for place, pair in enumerate(pairs) if _ends_in_mention(pair))
    return sorted(
        {
            place
            for mention in mentions
            for place in range(max(0, mention - WORDS_IN_REACH), min(len(found), mention + WORDS_IN_REACH + 1))
            if sentences[place] == sentences[mention]
        }
    )


def _ends_in_mention(pair: str) -> bool:
    second_word = pair.index(" ") + 1
    return any(mention.end() > second_word for mention in _SIGNING_IN.finditer(pair))
