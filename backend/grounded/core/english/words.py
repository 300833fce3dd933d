"""Which words of a request carry its subject."""

import re

from grounded.core.english.terms import FUNCTION_WORDS, terms

_WORD = re.compile(r"[^\W_]+(?:'[a-z]+|(?<=\d)(?:\.\d+)+)?")
_HOW_MUCH = re.compile(r"\bhow (?:much|many|long|often|soon|far)\b", re.IGNORECASE)


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


GRAMMAR_WORDS = FUNCTION_WORDS | _word_set(
    """each every all both either another other such most more less few own same several
    mine myself ours ourselves yours yourself himself herself itself themselves theirs
    done doing having may might must shall cannot dont doesnt didnt cant wont isnt im ive whats hows whose whether
    onto up out over under through between before after during while until since once though although rather instead
    because also too very just really still even ever already again now anyway maybe not no yes kindly pls"""
)


def words_of(text: str) -> list[str]:
    """Lower-case words, without what follows an apostrophe: "what's" is "what", and "doesn't" is "not".

    A version, such as 7.2, is one word.
    """
    words = _WORD.findall(text.casefold().replace("’", "'"))
    return ["not" if word.endswith("n't") else word.partition("'")[0] for word in words]


def content_words(text: str) -> list[str]:
    return list(dict.fromkeys(word for word in words_of(_HOW_MUCH.sub("", text)) if word not in GRAMMAR_WORDS))


def zipf(word: str, language: str = "en") -> float:
    """How common a word is, from 0 for an unknown one to nearly 8 for "the"."""
    # Imported here, since it would slow a server's start.
    from wordfreq import zipf_frequency

    return float(zipf_frequency(word, language, wordlist="small"))


def rarity(word: str) -> float:
    """From 0 for the commonest English words to 1 for names and terms of art, which have no synonyms."""
    return min(1.0, max(0.0, (6.5 - zipf(word)) / 3.5))


def content_terms(text: str) -> frozenset[str]:
    return frozenset(terms(" ".join(content_words(text))))
