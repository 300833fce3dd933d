"""The models that this project trains: each gives a row of scores to every piece of a text."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from grounded.platform.models.cores import spread
from grounded.platform.models.model import LazyModel
from grounded.platform.models.network import pieces_of
from grounded.platform.models.types import Floats, Tags

WEIGHTS_SUFFIX = ".safetensors"


class LocalTagger(LazyModel):
    kind = "tagger"

    def __init__(self, weights: Path, cache_dir: Path, onnx: bool = True) -> None:
        super().__init__(str(weights), cache_dir, onnx)
        # Named by content, so that a calibration fits these very weights, wherever they are installed.
        if weights.is_file():
            self.name = f"{weights.stem}@{hashlib.sha256(weights.read_bytes()).hexdigest()[:8]}"

    def tag(self, texts: Sequence[Sequence[str]], beside: str | None = None) -> list[Tags]:
        network = self._network()
        windows = [network.encode_pieces(pieces, beside) for pieces in texts]
        outputs = iter(spread(lambda tokens: network.run(tokens)[0], [w for some in windows for w in some], size=len))
        return [
            _pooled([next(outputs) for _ in some], [piece for tokens in some for piece in pieces_of(tokens)], len(text))
            for text, some in zip(texts, windows, strict=True)
        ]


def _pooled(windows: list[Floats], owners: list[int], count: int) -> Tags:
    """The mean of each piece's tokens. Those of no piece are summed in a last row, which is dropped."""
    tokens = np.concatenate(windows)
    sums, sizes = np.zeros((count + 1, tokens.shape[1]), dtype=np.float32), np.zeros((count + 1, 1), dtype=np.float32)
    np.add.at(sums, owners, tokens)
    np.add.at(sizes, owners, 1)
    return Tags(whole=tokens[0], pieces=(sums / sizes.clip(min=1))[:-1])
