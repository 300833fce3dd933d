"""Groups texts by meaning as they arrive: each joins the nearest group's founder, or founds a group."""

from collections.abc import Mapping, Sequence
from zlib import crc32

import numpy as np

from grounded.core.english.terms import terms
from grounded.desk.gaps.types import Placement
from grounded.platform.models.types import Floats

KEYWORD_DIMENSIONS = 512


def keyword_vectors(texts: Sequence[str]) -> Floats:
    """Unit vectors whose product is about the share of terms in common, for when there is no embedder."""
    vectors = np.zeros((len(texts), KEYWORD_DIMENSIONS), dtype=np.float32)
    for vector, text in zip(vectors, texts, strict=True):
        for term in set(terms(text)) or {text.casefold()}:
            # Two places a term, so that one collision does not make two terms the same.
            for place in divmod(crc32(term.encode(errors="replace")), KEYWORD_DIMENSIONS):
                vector[place % KEYWORD_DIMENSIONS] += 1
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


class Grouping:
    def __init__(self, founders: Mapping[str, Floats], least_similarity: float) -> None:
        self._ids = list(founders)
        self._vectors = np.array(list(founders.values()), dtype=np.float32)
        self._least_similarity = least_similarity

    def place(self, ids: Sequence[str], vectors: Floats) -> dict[str, Placement]:
        """The result does not depend on how the texts are cut into calls."""
        known = len(self._ids)
        pool = np.vstack([self._vectors, vectors]) if known else vectors
        pool_ids = [*self._ids, *ids]
        is_founder = np.arange(len(pool)) < known
        placements = {}
        for offset, similarities in enumerate(vectors @ pool.T):
            nearest = int(np.argmax(np.where(is_founder, similarities, -np.inf)))
            if is_founder[nearest] and similarities[nearest] >= self._least_similarity:
                placements[ids[offset]] = Placement(pool_ids[nearest], None)
            else:
                placements[ids[offset]] = Placement(ids[offset], vectors[offset])
                is_founder[known + offset] = True
        self._ids = [pool_ids[place] for place in np.flatnonzero(is_founder)]
        self._vectors = pool[is_founder]
        return placements
