"""Small models' opinion on whether two short texts say the same."""

from collections.abc import Sequence

import numpy as np

from grounded.core.errors import UnavailableError
from grounded.platform.models.types import Embedder, PairClassifier


class Meaning:
    """Each method gives None when its model is off or cannot load, and the caller then goes by the words alone."""

    def __init__(self, embedder: Embedder | None = None, entailment: PairClassifier | None = None) -> None:
        self._embedder = embedder
        self._entailment = entailment

    @property
    def models(self) -> dict[str, str]:
        """What a ruling that rests on an inference adds to its provenance."""
        return {"entailment": self._entailment.name} if self._entailment else {}

    def similarity(self, one: str, other: str) -> float | None:
        similarities = self.mean_similarities([one], [other])
        return similarities[0] if similarities else None

    def mean_similarities(self, texts: Sequence[str], others: Sequence[str]) -> list[float] | None:
        """For each text, its mean cosine with the others."""
        if self._embedder is None:
            return None
        vectors = self._embedder.embed([*texts, *others])
        return [float(mean) for mean in (vectors[: len(texts)] @ vectors[len(texts) :].T).mean(axis=1)]

    def inferences(self, one: str, other: str) -> tuple[dict[str, float], dict[str, float]] | None:
        """How likely `entailment`, `neutral` and `contradiction` are, from the one to the other and back."""
        try:
            if self._entailment is None or not {"entailment", "contradiction"} <= set(self._entailment.labels):
                return None
            logits = self._entailment.classify([(one, other), (other, one)])
        except UnavailableError:
            return None
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        forth, back = (dict(zip(self._entailment.labels, row / row.sum(), strict=True)) for row in odds)
        return forth, back
