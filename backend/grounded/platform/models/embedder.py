"""Vectors for texts and for their words."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np
from tokenizers import Encoding

from grounded.platform.models.cores import spread
from grounded.platform.models.model import LazyModel
from grounded.platform.models.types import Floats

REMEMBERED_TEXTS = 48
"""One verdict looks at its request, its best passage and that passage's sentences several times each."""


class LocalEmbedder(LazyModel):
    kind = "embedder"

    def __init__(self, name: str, cache_dir: Path, onnx: bool = True) -> None:
        super().__init__(name, cache_dir, onnx)
        self._read = lru_cache(REMEMBERED_TEXTS)(self._read_anew)

    def embed(self, texts: Sequence[str]) -> Floats:
        if not texts:
            return self.embed([""])[:0]
        self.load()  # Here, so that no worker of the shared pool waits for a download.
        return _unit(np.stack(spread(lambda text: self._read(text)[1], texts, size=len)))

    def embed_words(self, text: str) -> tuple[list[str], Floats]:
        """Words are cut as the model's tokenizer cuts them, and punctuation is left out."""
        prompt = self._network().prompt
        tokens, _, token_vectors = self._read(text)
        read, offsets, word_ids = prompt + text, tokens.offsets, tokens.word_ids
        words, vectors = [], []
        for word_id, group in groupby(range(len(word_ids)), key=word_ids.__getitem__):
            pieces = list(group)
            start, end = offsets[pieces[0]][0], offsets[pieces[-1]][1]
            word = read[max(start, len(prompt)) : end].strip()
            if word_id is not None and any(character.isalnum() for character in word):
                words.append(word)
                vectors.append(token_vectors[pieces[0] : pieces[-1] + 1].sum(axis=0))
        return words, _unit(np.stack(vectors)) if words else token_vectors[:0]

    def _read_anew(self, text: str) -> tuple[Encoding, Floats, Floats]:
        network = self._network()
        tokens = network.encode(text)
        vector, token_vectors = network.run(tokens)
        return tokens, vector, token_vectors


def _unit(rows: Floats) -> Floats:
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    units: Floats = rows / lengths.clip(min=np.finfo(np.float32).tiny)
    return units
