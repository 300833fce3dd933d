"""Secrets that a sentence mentions without assigning them, as in "I tried Tr0ub4dor as my password".

People word this in endless ways, so any word near the mention is judged, by its look and by the words just before it.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

from grounded.core.redaction.looks import could_be_key, could_be_password, is_surely_key, is_surely_password
from grounded.core.redaction.rules import PASSWORD, SECRET, compiled

WORDS_IN_REACH = 10
WORDS_OF_LEAD = 3

_WORD = re.compile(r"\S+")
_OPENING, _CLOSING = "(\"'`“‘", ".,;:?)\"'`”’"
_PASSWORD = compiled(rf"(?<![a-z]) (?: {PASSWORD}s? | pwd? ) \b")
_INTRODUCES = compiled(
    r"""(?: \b (?: is | was | be | it | now | use | used | chose
        | (?:tried|trying|typed|typing|entered|entering|pasted|put) (?:[ ](?:both|either|in))? ) :?
    | [:=>] | \[secret\] [ ] (?:and|or|then|to) ) \Z"""
)
_CHANGED = compiled(r"\b (?<!the.) (?:re)? (?:set\b | chang | updat)")
# What follows these is where or with what something happens, as in "my password fails on Windows11".
_LEADS_TO_PRODUCT = compiled(
    r"\b (?: on | in | at | to | of | for | from | with | under | since | after | via | uses | an? | the | my ) \Z"
)
_NAMES_SOMETHING_ELSE = compiled(
    r"""(?<![a-z]) (?: id | trace | request | event | commit | hash | digest | fingerprint | public | serial | order
    | error | code | version | name | user(?:name)? | host | server | device | model | phone | browser | type | file )
    \W* (?:[ ](?:is|was))? \W* \Z"""
)


@dataclass(frozen=True)
class MentionRule:
    mention: re.Pattern[str]
    could_be: Callable[[str], bool]
    """Enough for a word that is introduced as a value."""
    surely_is: Callable[[str], bool]
    is_explicit: bool = False
    """The mention names the secret itself, so a word that could be it needs no introduction."""

    def __call__(self, text: str) -> str:
        mentions = [found.end() - 1 for found in self.mention.finditer(text)]
        if not mentions:
            return text
        found = list(_WORD.finditer(text))
        words = [word[0] for word in found]
        for place in _places_in_reach(text, found, mentions):
            value = words[place].lstrip(_OPENING).rstrip(_CLOSING)
            if self.could_be(value) and self._is_secret(value, words, place):
                words[place] = words[place].replace(value, SECRET)
        masked = iter(words)
        return _WORD.sub(lambda _: next(masked), text)

    def _is_secret(self, value: str, words: list[str], place: int) -> bool:
        def lead(count: int) -> str:
            return " ".join(words[max(0, place - count) : place])

        if _PASSWORD.search(value) or self.mention.search(value):
            return False
        if _NAMES_SOMETHING_ELSE.search(lead(WORDS_OF_LEAD)):
            return False
        if self.is_explicit and not _LEADS_TO_PRODUCT.search(lead(1)):
            return True
        set_off = lead(1).endswith(",") and words[place].endswith(",")
        changed_to = lead(1) == "to" and _CHANGED.search(lead(WORDS_IN_REACH))
        return bool(self.surely_is(value) or set_off or changed_to or _INTRODUCES.search(lead(WORDS_OF_LEAD)))


def _places_in_reach(text: str, words: list[re.Match[str]], mentions: list[int]) -> list[int]:
    starts = [word.start() for word in words]
    gaps = (text[word.end() : start] for word, start in zip(words, starts[1:], strict=False))
    paragraphs = list(accumulate((gap.count("\n") > 1 for gap in gaps), initial=0))
    return sorted(
        {
            place
            for mention in {bisect_right(starts, at) - 1 for at in mentions}
            for place in range(max(0, mention - WORDS_IN_REACH), min(len(words), mention + WORDS_IN_REACH + 1))
            if paragraphs[place] == paragraphs[mention]
        }
    )


MENTIONED = (
    MentionRule(_PASSWORD, could_be_password, is_surely_password, is_explicit=True),
    MentionRule(
        compiled(r"(?<![a-z]) (?: credentials | secret(?!\]) | (?:log|sign) (?:g?ed|g?ing)? [ -]? [io]n ) \b"),
        could_be_password,
        is_surely_password,
    ),
    MentionRule(
        compiled(
            r"""(?<![a-z]) (?: key | token | secret(?!\]) | (?:activation|licen[cs]e|recovery|backup) \s code ) s? \b"""
        ),
        could_be_key,
        is_surely_key,
    ),
)
