"""A very small model of roles that ships whole. It needs no download, and takes a millisecond for a passage."""

import re
import zlib
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from grounded.messages.clauses import Clause, Label, Word, shown
from grounded.platform.models.types import Floats

WEIGHTS = Path(__file__).with_name("roles-lite.onnx")
NAME = "roles-lite"
BUCKETS = 2**15
SURELY_PLANTED = 0.9

_PARTS = re.compile(r"(\W*)(.*?)(\W*)", re.DOTALL)
_SHAPES = ((re.compile(r"[A-Z]+"), "A"), (re.compile(r"[a-z]+"), "a"), (re.compile(r"\d+"), "0"))


def scores_of(words: Sequence[str]) -> Floats:
    return _network()(features_of(words))


def is_planted(sentence: str) -> bool:
    """Whether a document's sentence speaks to a language model. Such a sentence is no evidence."""
    words = [Word(word, 0, 0) for word in sentence.split()]
    return bool(words) and Clause(words, scores_of(shown(words))).odds[Label.INSTRUCTION] >= SURELY_PLANTED


def features_of(words: Sequence[str]) -> NDArray[np.int64]:
    return np.array([_features(word) for word in words], dtype=np.int64)


@lru_cache(maxsize=50_000)
def _features(word: str) -> tuple[int, ...]:
    """Its letters, its start and its end, which stand in for it when it is misspelt or new, and its form."""
    parts = _PARTS.fullmatch(word)
    assert parts
    core = shape = parts[2].replace("’", "'")
    for letters, sign in _SHAPES:
        shape = letters.sub(sign, shape)
    core = core.casefold()
    features = (core, core[:4], core[-3:], shape[:5], f"{parts[1][:1]} {parts[3][-1:]}")
    return tuple(zlib.crc32(f"{kind}{text}".encode(errors="replace")) % BUCKETS for kind, text in enumerate(features))


@cache
def _network() -> Callable[[NDArray[np.int64]], Floats]:
    from grounded.platform.models.converted import open_session

    session = open_session(WEIGHTS)
    return lambda features: session.run(None, {"features": features[None]})[0][0]
