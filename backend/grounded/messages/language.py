"""Tells a request that the English models cannot judge."""

from grounded.core.english.words import words_of, zipf

_OTHER_LANGUAGES = ("de", "es", "fr", "it", "nl", "pl", "pt", "sv", "tr", "id")
_LAST_LATIN_LETTER = "\u1eff"
_FIRST_NON_LATIN = "\u0370"
_COMMON_ZIPF = 4.0
_CLEAR_LEAD_ZIPF = 1.0


def is_english(text: str) -> bool:
    """Names, codes and jargon belong to no language, so English has the benefit of the doubt."""
    letters = [letter for letter in text if letter.isalpha()]
    if 2 * sum(not _is_latin(letter) for letter in letters) > len(letters):
        return False
    words = [word for word in words_of(text) if word.isalpha()]
    if len(words) < 3:
        return True
    english = _commonness(words, "en")
    # The other word lists load only for a text that does not look English.
    return english >= _COMMON_ZIPF or all(
        _commonness(words, language) < max(english + _CLEAR_LEAD_ZIPF, _COMMON_ZIPF - 1)
        for language in _OTHER_LANGUAGES
    )


def _is_latin(letter: str) -> bool:
    return letter < _FIRST_NON_LATIN or "\u1e00" <= letter <= _LAST_LATIN_LETTER


def _commonness(words: list[str], language: str) -> float:
    return sum(zipf(word, language) for word in words) / len(words)
