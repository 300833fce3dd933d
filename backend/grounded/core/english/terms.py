"""The one tokenizer that serves the keyword index and its queries."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

# Raise it when `terms` gives another result for any text. The next sync, or `grounded reindex`, then stores new terms.
TOKENIZER_VERSION = 1

# Han, kana and Thai are written without spaces, so they are searched by pairs of characters.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
_LETTERS = rf"[^\W_{_UNSPACED}]+"
_WORD = re.compile(rf"[{_UNSPACED}]+|{_LETTERS}(?:[-_.']+{_LETTERS})*")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_JOINER = re.compile(r"[-_.]+")
_VERSION = re.compile(r"v?\d+(\.\d+)+")
_CONTRACTION = re.compile(r"'(s|m|d|re|ve|ll)$")
_BRITISH_ISE = re.compile(r"(?<=\w{3}[iy])s(?=(?:e[sdr]?|ing|ations?)$)")
_BRITISH_OUR = re.compile(r"(?<=\w{3})our(?=(?:s|ed|ing|ites?)?$)")
# Only with a lower-case start: JavaScript has nothing to do with Java.
_CAMEL_CASE = re.compile(r"(?<![\w.-])[a-z]{2,}(?:[A-Z][a-z]+)+(?![\w-]|\.\w)")
_HUMP = re.compile(r"(?=[A-Z])")
_LINK_TARGET = re.compile(r"(?<=\])\([^()\s]*\)")

FUNCTION_WORDS = frozenset(
    """
    a about am an and any are as at be been being but by can could did do does for from had has have he her here him
    his how i if in into is it its me my of on or our please she should so some than that the their them then there
    these they this those to us was we were what when where which who whom why will with would you your
    """.split()  # noqa: SIM905
)

_stemmer = Stemmer.Stemmer("english")
_stemmer_lock = threading.Lock()


def words(text: str) -> list[str]:
    """Lower-case words. `7.2.0`, `sentry-trace` and `err_4012` stay whole; a link's target is left out."""
    folded = unicodedata.normalize("NFKC", _LINK_TARGET.sub("", text)).casefold().replace("’", "'")
    return _WORD.findall(folded)


def terms(text: str) -> list[str]:
    """Stems without function words. A joined word is followed by its parts, so `9087` finds `PPR-9087`."""
    spelled_out = _CAMEL_CASE.sub(lambda name: f"{name[0]} {_HUMP.sub(' ', name[0])}", _LINK_TARGET.sub("", text))
    return [term for word in words(spelled_out) for term in _terms_of(word)]


@lru_cache(maxsize=100_000)
def _terms_of(word: str) -> tuple[str, ...]:
    if _IS_UNSPACED.match(word):
        return tuple(word[start : start + 2] for start in range(max(1, len(word) - 1)))
    if word == "cannot" or word.endswith("n't"):
        return ("not",)
    if _VERSION.fullmatch(word):
        return (word.removeprefix("v"),)
    word = _CONTRACTION.sub("", word)
    parts = _JOINER.split(word)
    stems = tuple(_stem(part) for part in parts if part not in FUNCTION_WORDS)
    return (word, *stems) if len(parts) > 1 else stems


def _stem(word: str) -> str:
    american = _BRITISH_OUR.sub("or", _BRITISH_ISE.sub("z", word))
    with _stemmer_lock:
        return str(_stemmer.stemWord(american))
