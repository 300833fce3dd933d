"""Two logistic models: what a sentence of a reply does, and whether a capitalised phrase names a person.

They read a text's own features, its vector, and how far it implies a hypothesis. The last two count only where the
models are those that they were fitted with. `grounded.evaluation.reply_classifiers` fits them to `eval/replies/`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np

from grounded.platform.models.types import Embedder, Floats, PairClassifier

SHIPPED_CLASSIFIERS = Path(__file__).with_name("classifiers.npz")
FEATURE_PLACES = 4096
LOGIT_SCALE = 8

_TOKEN = re.compile(r"[^\W\d_]+|'[a-z]+|\d+|[?%$€£:>]")


@dataclass(frozen=True)
class TextModels:
    embedder: Embedder | None = None
    entailment: PairClassifier | None = None

    @property
    def names(self) -> list[str]:
        return [model.name for model in (self.embedder, self.entailment) if model]

    def and_fewer(self) -> list["TextModels"]:
        return [self, TextModels(self.embedder), TextModels()]


@dataclass(frozen=True)
class TextClassifier:
    name: str
    labels: tuple[str, ...]
    features: Callable[[str], Iterable[str]]
    hypothesis: str | None = None

    def odds(self, texts: Sequence[str], models: TextModels) -> list[dict[str, float]]:
        """The probability of each label, for each text."""
        if not texts:
            return []
        fitted = next(each for each in models.and_fewer() if self.key(each) in _shipped())
        logits = self.inputs(texts, fitted) @ _shipped()[self.key(fitted)]
        raised = np.exp(logits - logits.max(axis=1, keepdims=True))
        return [dict(zip(self.labels, map(float, row / row.sum()), strict=True)) for row in raised]

    def key(self, models: TextModels) -> str:
        return " + ".join([self.name, *(name.rpartition("/")[2] for name in models.names)])

    def inputs(self, texts: Sequence[str], models: TextModels) -> Floats:
        """A row for each text, which ends in a 1 for the bias."""
        blocks = [np.zeros((len(texts), FEATURE_PLACES), dtype=np.float32)]
        for row, text in zip(blocks[0], texts, strict=True):
            places = list({crc32(each.encode(errors="replace")) % FEATURE_PLACES for each in self.features(text)})
            row[places] = (len(places) or 1) ** -0.5
        if models.embedder:
            blocks.append(models.embedder.embed(texts))
        if models.entailment and self.hypothesis:
            logits = models.entailment.classify([(text, self.hypothesis) for text in texts])
            blocks.append((logits - logits.mean(axis=1, keepdims=True)) / LOGIT_SCALE)
        return np.hstack([*blocks, np.ones((len(texts), 1), dtype=np.float32)])


def _words_and_pairs(sentence: str) -> list[str]:
    """Who did what, and when, shows in the small words that an embedding hardly keeps."""
    tokens = ["0" if token.isdigit() else token for token in _TOKEN.findall(sentence.casefold().replace("’", "'"))]
    endings = ["-" + token[-2:] if len(token) > 4 else token for token in tokens]
    pairs = (" ".join(pair) for sequence in (tokens, endings) for pair in pairwise(["^", *sequence, "$"]))
    return [*tokens, *endings, *pairs]


def _letter_runs(phrase: str) -> list[str]:
    padded = f" {phrase} "
    return [padded[start : start + size] for size in (2, 3, 4) for start in range(len(padded) - size + 1)]


SENTENCES = TextClassifier(
    "sentences", ("general", "case", "courtesy"), _words_and_pairs, "This is a special exception or favour for you."
)
PHRASES = TextClassifier("phrases", ("things", "people"), _letter_runs)


@cache
def _shipped() -> dict[str, Floats]:
    with np.load(SHIPPED_CLASSIFIERS) as arrays:
        return {key: weights.astype(np.float32) for key, weights in arrays.items()}
