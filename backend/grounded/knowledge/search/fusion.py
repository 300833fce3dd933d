"""One ranking from the two retrievers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from grounded.knowledge.types import Passage, StoredChunk

# Further digits differ between processors.
SCORE_DIGITS = 6
_SCORES = ("vector_score", "bm25_score", "combined_score")


@dataclass(frozen=True)
class Hit:
    """An entry's scores. Each is on a scale of 0..1 that does not depend on the other hits."""

    key: str
    vector_score: float
    bm25_score: float
    combined_score: float

    def passage(self, chunk: StoredChunk, rank: int) -> Passage:
        return Passage(
            **dict(chunk),
            vector_score=self.vector_score,
            bm25_score=self.bm25_score,
            combined_score=self.combined_score,
            final_rank=rank,
        )


def fuse(scores: Iterable[tuple[str, float, float]], vector_weight: float) -> list[Hit]:
    """Takes each entry's key, cosine and normalised BM25. Returns the hits, best first."""
    hits = []
    for key, cosine, bm25 in scores:
        vector_score = round(min(max(cosine, 0.0), 1.0), SCORE_DIGITS)
        bm25_score = round(bm25, SCORE_DIGITS)
        combined = vector_weight * vector_score + (1 - vector_weight) * bm25_score
        if combined > 0:
            hits.append(Hit(key, vector_score, bm25_score, combined))
    return sorted(hits, key=lambda hit: (-hit.combined_score, hit.key))


def blend(first: Sequence[Passage], second: Sequence[Passage]) -> list[Passage]:
    """Ranks by the mean of two queries' scores. A passage that one of them left out scores there as its last did."""
    rankings = [({each.chunk_id: each for each in ranking}, ranking[-1]) for ranking in (first, second) if ranking]

    def blended(passage: Passage) -> Passage:
        scored = [found.get(passage.chunk_id, last) for found, last in rankings]
        return passage.model_copy(update={name: sum(getattr(each, name) for each in scored) / 2 for name in _SCORES})

    distinct = {passage.chunk_id: passage for passage in (*first, *second)}
    return sorted(map(blended, distinct.values()), key=lambda passage: (-passage.combined_score, passage.chunk_id))
