"""The parts of a sentence that state no fact: greetings, offers of help, and "according to the documents"."""

import re

from grounded.core.english.terms import words

GREETING = r"hello|hi|hey|dear|good (?:morning|afternoon|evening)"
_CUE = re.compile(
    rf"\b(?:{GREETING}|good luck|(?:good|great) question|thanks?|cheers|regards"
    r"|sincerely|sorry|apolog\w+|appreciate|understand|hope|happy to|glad|welcome|let (?:me|us) know|feel free"
    r"|(?:do not|don't) hesitate|have a (?:good|great|nice|lovely|wonderful) day|here(?:'s| is| are)|no problem"
    r"|(?:if|how|else) (?:I|we) can|(?:can|may) (?:I|we) (?:help|assist)|if you (?:have|need)|anything else"
    r"|follow these|as follows|(?:what|how) (?:you|to) (?:can |need to )?do)\b",
    re.I,
)
# No word here can promise, permit or deny: "can", "will", "do" and "not" pass only inside the phrases above.
_HARMLESS = frozenset(
    """
    a about again all an and answer answers any are ask asking assist assistance back be been best by caused clarifies
    clear clears concern concerns confusion contact contacting customer delay details email else experience feedback
    for found frustrating frustration further get getting hear help helpful helps how i i'd i'm if in inconvenience
    information is issue it just kind know letting many matter me message more much must need of or other our out
    patience please problem question questions reach reaching really request so steps that the there things this time
    to today touch trouble up us very waiting warm we we'd we're what with writing you you're your having
    """.split()  # noqa: SIM905
)
_SOURCE = r"(?:passages?|documents?|documentation|docs|facts|information|text|context)"
_NUMBERED = r"(?:passage|source)s? \d+(?:(?:,| and|, and) (?:passage |source )?\d+){0,20}"
_SOURCES = rf"(?:(?:the|our|this|these) (?:\w+ )?{_SOURCE}|{_NUMBERED})"
_SAYS = r"(?:also )?(?:says|states?|mentions?|notes?|explains?|suggests?) that"
_FRAMING = re.compile(
    rf"\(?\b(?:according to|based on|as (?:stated|mentioned|described) in) {_SOURCES}"
    rf"(?: (?:provided|given|above)\b)?(?: in {_SOURCES})?[,)]?|\((?:{_NUMBERED}|step \d+)\)|\b{_SOURCES} {_SAYS}"
    r"|\A(?:unfortunately|however|therefore|additionally|also|overall|finally|in short|in summary|for example),"
    r"|\A(?:please )?note(?: that|:)|\A(?:answer|reply|step \d+):|\A(?:[-•]|\d+\.) ",
    re.I,
)
_CLAUSE_END = re.compile(r"(?<=[,;!—])\s+")


def is_courtesy(text: str) -> bool:
    rest, cues = _CUE.subn(" ", text.replace("’", "'"))
    return cues > 0 and _HARMLESS.issuperset(words(rest))


def stated_part(sentence: str) -> str:
    """What is left to check; empty when the sentence is only courtesy."""
    if is_courtesy(sentence):
        return ""
    clauses = _CLAUSE_END.split(sentence)
    while clauses and is_courtesy(clauses[0]):
        clauses.pop(0)
    return _FRAMING.sub("", " ".join(clauses)).strip(" ,")
