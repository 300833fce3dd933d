"""A loaded model, whichever runtime is behind it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from grounded.core.values import Frozen
from grounded.platform.models.types import Floats

Kind = Literal["embedder", "classifier", "tagger"]
Feed = Mapping[str, NDArray[np.int64]]
Forward = Callable[[Feed], Sequence[Floats]]
"""Runs a batch of one. An embedder gives the text's vector, a classifier its logits, and a tagger each token's."""

INPUT_NAMES = ("input_ids", "token_type_ids")
WINDOW_TOKENS = 400
BESIDE_TOKENS = 96


class NoModelError(Exception):
    """There is no such model, it cannot be downloaded, or it is of the wrong kind."""


class ConversionError(Exception):
    """The model itself loads, so it can still run on PyTorch."""


class Description(Frozen):
    """All that is needed of a model besides its weights, so that a converted one runs without PyTorch."""

    tokenizer: str
    max_length: int
    prompt: str
    labels: tuple[str, ...]


class Network:
    """Reads one input at a time. Padding wastes most of a CPU's work, and lets an input's neighbours move its score."""

    def __init__(self, description: Description, forward: Forward) -> None:
        self.labels = description.labels
        self.prompt = description.prompt
        self._max_length = description.max_length
        self._forward = forward
        # Never reconfigured after this, which is what makes it safe to share between threads.
        self._tokenizer = Tokenizer.from_str(description.tokenizer)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def room(self, *, pair: bool) -> int:
        """How many tokens of text fit beside the special tokens and the model's prompt."""
        return self._capacity(pair=pair) - self.count_tokens(self.prompt)

    def count_tokens(self, text: str) -> int:
        return len(self._tokenize(text))

    def encode(self, text: str) -> Encoding:
        tokens = self._tokenize(self.prompt + text)
        tokens.truncate(self._capacity(pair=False))
        return self._tokenizer.post_process(tokens)

    def encode_pair(self, first: str, second: str) -> Encoding:
        """When the two do not fit, the longer gives way first."""
        capacity = self._capacity(pair=True)
        left, right = self._tokenize(self.prompt + first), self._tokenize(second)
        left.truncate(max(capacity // 2, capacity - len(right)))
        right.truncate(capacity - len(left))
        return self._tokenizer.post_process(left, right)

    def encode_pieces(self, pieces: Sequence[str], beside: str | None) -> list[Encoding]:
        """As many windows as the pieces need, each followed by the start of `beside`."""
        tokens = self._tokenizer.encode(list(map(_valid, pieces)), is_pretokenized=True, add_special_tokens=False)
        second = None if beside is None else self._tokenizer.encode(_valid(beside), add_special_tokens=False)
        if second:
            second.truncate(BESIDE_TOKENS)
        tokens.truncate(WINDOW_TOKENS)
        return [self._tokenizer.post_process(window, second) for window in (tokens, *tokens.overflowing)]

    def run(self, tokens: Encoding) -> list[Floats]:
        return [output[0] for output in self._forward(as_feed(tokens))]

    def _capacity(self, *, pair: bool) -> int:
        return self._max_length - int(self._tokenizer.num_special_tokens_to_add(pair))

    def _tokenize(self, text: str) -> Encoding:
        return self._tokenizer.encode(_valid(text), add_special_tokens=False)


def _valid(text: str) -> str:
    """JSON can carry half of a surrogate pair, which the tokenizer rejects."""
    return text.encode(errors="replace").decode()


def pieces_of(tokens: Encoding) -> list[int]:
    """Which piece each token belongs to; -1 for a special token or one of the text beside."""
    owners = zip(tokens.word_ids, tokens.type_ids, strict=True)
    return [-1 if piece is None or is_beside else piece for piece, is_beside in owners]


def as_feed(tokens: Encoding) -> Feed:
    rows = (tokens.ids, tokens.type_ids)
    return {name: np.array([row], dtype=np.int64) for name, row in zip(INPUT_NAMES, rows, strict=True)}
