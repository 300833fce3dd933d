"""Vectors for texts."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from grounded.platform.models.cores import spread
from grounded.platform.models.model import LazyModel
from grounded.platform.models.types import Floats

REMEMBERED_TEXTS = 48
"""One verdict looks at its request several times."""


class LocalEmbedder(LazyModel):
    kind = "embedder"

    def __init__(self, name: str, cache_dir: Path, onnx: bool = True) -> None:
        super().__init__(name, cache_dir, onnx)
        self._read = lru_cache(REMEMBERED_TEXTS)(self._read_anew)

    def embed(self, texts: Sequence[str]) -> Floats:
        if not texts:
            return self.embed([""])[:0]
        self.load()  # Here, so that no worker of the shared pool waits for a download.
        return _unit(np.stack(spread(self._read, texts, size=len)))

    def _read_anew(self, text: str) -> Floats:
        network = self._network()
        return network.run(network.encode(text))[0]


def _unit(rows: Floats) -> Floats:
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    units: Floats = rows / lengths.clip(min=np.finfo(np.float32).tiny)
    return units
