"""Which words of a request carry its subject."""

import re

from wordfreq import zipf_frequency

from grounded.core.english.terms import FUNCTION_WORDS

_WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_THIS_ERROR = re.compile(r"\b(?:this|that|these|those) (?:error|code|message|warning|line|log)s?\b", re.IGNORECASE)


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


GRAMMAR_WORDS = FUNCTION_WORDS | _word_set(
    """each every all both either another other such most more less few own same several
    mine myself ours ourselves yours yourself himself herself itself themselves theirs
    done doing having may might must shall cannot dont doesnt didnt cant wont isnt im ive whats hows whose whether
    onto up out over under through between before after during while until since once though although rather instead
    because also too very just really still even ever already again now anyway maybe not no yes kindly pls"""
)
# What any question about anything might say.
_ASKING_WORDS = _word_set(
    """help advise advice idea ideas thought thoughts suggestion suggestions possible doable way ways option options
    choice choices try trying fix solve resolve get gets getting got around need needs want wants like know tell explain
    let wonder wondering question mean means meaning cause causes causing reason wrong missing happen happens happening
    going go goes work works normal expected right ok okay true real correct bug problem issue thing things something
    anything someone anyone somebody make sure see show look check put take takes use used
    using able say says tip tips thanks thank hi hello sorry
    quick exactly actually much many long next step steps one"""
)


def words_of(text: str) -> list[str]:
    """Lower-case words, without what follows an apostrophe: "what's" is "what", and "doesn't" is "not"."""
    words = _WORD.findall(text.casefold().replace("’", "'"))
    return ["not" if word.endswith("n't") else word.partition("'")[0] for word in words]


def content_words(text: str) -> list[str]:
    return list(dict.fromkeys(word for word in words_of(text) if word not in GRAMMAR_WORDS))


def subject_words(text: str) -> list[str]:
    """The content words, less those that any question about anything might use."""
    return [word for word in content_words(_THIS_ERROR.sub("", text)) if word not in _ASKING_WORDS]


def rarity(word: str) -> float:
    """From 0 for the commonest English words to 1 for names and terms of art, which have no synonyms."""
    return min(1.0, max(0.0, (6.5 - zipf_frequency(word, "en", wordlist="small")) / 3.5))
