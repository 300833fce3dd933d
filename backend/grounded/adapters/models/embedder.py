"""Vectors for texts and for their words."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from grounded.adapters.models.cores import spread
from grounded.adapters.models.model import LazyModel
from grounded.domain.models import Floats


class LocalEmbedder(LazyModel):
    kind = "embedder"

    def embed(self, texts: Sequence[str]) -> Floats:
        if not texts:
            return self.embed([""])[:0]
        network = self._network()
        return _unit(np.stack(spread(lambda text: network.run(network.encode(text))[0], texts, size=len)))

    def embed_words(self, text: str) -> tuple[list[str], Floats]:
        """Words are cut as the model's tokenizer cuts them, and punctuation is left out."""
        network = self._network()
        tokens = network.encode(text)
        token_vectors = network.run(tokens)[1]
        read, offsets, word_ids = network.prompt + text, tokens.offsets, tokens.word_ids
        words, vectors = [], []
        for word_id, group in groupby(range(len(word_ids)), key=word_ids.__getitem__):
            pieces = list(group)
            start, end = offsets[pieces[0]][0], offsets[pieces[-1]][1]
            word = read[max(start, len(network.prompt)) : end].strip()
            if word_id is not None and any(character.isalnum() for character in word):
                words.append(word)
                vectors.append(token_vectors[pieces[0] : pieces[-1] + 1].sum(axis=0))
        return words, _unit(np.stack(vectors)) if words else token_vectors[:0]


def _unit(rows: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / lengths.clip(min=np.finfo(np.float32).tiny)
