"""Ports for the small local models. Each is safe to share between threads."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from grounded.core.health import Dependency

Floats = NDArray[np.float32]


class LocalModel(Protocol):
    """Loads on first use. Whatever needs the loaded model raises `UnavailableError` when it cannot be had."""

    @property
    def name(self) -> str: ...

    @property
    def max_tokens(self) -> int:
        """The longest input that is read whole, special tokens excluded."""

    def load(self) -> None: ...

    def health(self) -> Dependency:
        """Returns at once and loads nothing."""

    def count_tokens(self, text: str) -> int:
        """Special tokens excluded."""


class Embedder(LocalModel, Protocol):
    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit vector a text. A text's vector does not depend on the others."""


class PairClassifier(LocalModel, Protocol):
    """A cross-encoder: it reranks, reads or tests entailment, according to its training."""

    @property
    def labels(self) -> tuple[str, ...]:
        """In lower case, one for each column of `classify`."""

    def classify(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """One row of logits a pair."""


class Tags(NamedTuple):
    whole: Floats
    pieces: Floats
    """A row for each piece."""


class Tagger(LocalModel, Protocol):
    """Scores a text, and each of the words or sentences that it was cut into. Its training gives the columns."""

    def tag(self, texts: Sequence[Sequence[str]], beside: str | None = None) -> list[Tags]:
        """Each text is read together with `beside`. A text's scores do not depend on the other texts."""
