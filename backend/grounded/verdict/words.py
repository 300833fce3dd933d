"""Which words of a request carry its subject."""

import re

from wordfreq import zipf_frequency

_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")

GRAMMAR_WORDS = frozenset(
    """a an the this that these those some any each every all both either another other such
    i me my mine myself we us our ours you your yours he him his she her it its itself they them their theirs there here
    am is are was were be been being do does did done doing have has had having can could may might must shall should
    will would cannot dont doesnt didnt cant wont isnt im ive whats hows
    how what when where which who whom whose why whether
    of to in on at by for with from into onto about as than then so if or and but because also too very just really
    still even ever now up out not no yes please kindly""".split()
)
_ASKING_WORDS = frozenset(
    """help advise advice idea ideas thought thoughts suggestion suggestions possible doable way ways option options
    choice choices try fix solve resolve get around need want like know tell explain let wonder wondering question
    mean means meaning cause causes causing reason wrong missing happen happens happening going go work works normal
    expected right ok okay true real correct bug problem issue thing things something anything someone anyone
    make sure look check thanks thank hi hello sorry quick exactly actually much many next step steps one""".split()
)


def words_of(text: str) -> list[str]:
    """Lower-case words, without what follows an apostrophe: "what's" is "what", and "doesn't" is "not"."""
    words = _WORD.findall(text.casefold().replace("’", "'"))
    return ["not" if word.endswith("n't") else word.partition("'")[0] for word in words]


def content_words(text: str) -> list[str]:
    return list(dict.fromkeys(word for word in words_of(text) if word not in GRAMMAR_WORDS))


def subject_words(text: str) -> list[str]:
    """The content words, less those that any question about anything might use."""
    return [word for word in content_words(text) if word not in _ASKING_WORDS]


def rarity(word: str) -> float:
    """From 0 for the commonest English words to 1 for names and terms of art, which have no synonyms."""
    return min(1.0, max(0.0, (6.5 - zipf_frequency(word, "en", wordlist="small")) / 3.5))
