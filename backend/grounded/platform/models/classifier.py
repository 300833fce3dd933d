"""Cross-encoders: the reranker, the reader and the entailment model."""

from collections.abc import Sequence

import numpy as np

from grounded.platform.models.cores import spread
from grounded.platform.models.model import LazyModel
from grounded.platform.models.types import Floats


class LocalPairClassifier(LazyModel):
    kind = "classifier"

    @property
    def labels(self) -> tuple[str, ...]:
        return self._network().labels

    def classify(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        network = self._network()
        rows = spread(
            lambda pair: network.run(network.encode_pair(*pair))[0], pairs, size=lambda pair: len("".join(pair))
        )
        return np.array(rows, dtype=np.float32).reshape(len(pairs), len(network.labels))
