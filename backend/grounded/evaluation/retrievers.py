"""How often each retriever puts a right document first, or among its first three passages."""

from collections.abc import Iterable, Sequence

from grounded.core.shares import Share
from grounded.core.values import Frozen
from grounded.evaluation.cases import Case
from grounded.knowledge import Audience, Passage, Search

# Deep enough in the fused order to hold each retriever's own favourites.
DEPTH = 200


class HitRates(Frozen):
    at_1: Share
    at_3: Share


def hit_rates(search: Search, cases: Iterable[Case]) -> dict[str, HitRates]:
    """Searches for each whole message as it was written."""
    hits: dict[str, list[list[bool]]] = {}
    for case in cases:
        for retriever, passages in _rankings(search, case.question).items():
            hits.setdefault(retriever, []).append([case.accepts(passage.filename) for passage in passages[:3]])
    return {
        retriever: HitRates(at_1=Share.of(any(row[:1]) for row in rows), at_3=Share.of(map(any, rows)))
        for retriever, rows in hits.items()
    }


def _rankings(search: Search, query: str) -> dict[str, Sequence[Passage]]:
    found = search.find(query, audience=Audience.TEAM, count=DEPTH).passages
    rankings: dict[str, Sequence[Passage]] = {
        "vector": _ordered_by(found, "vector_score"),
        "bm25": _ordered_by(found, "bm25_score"),
        "fused": _ordered_by(found, "combined_score"),
    }
    if any(passage.rerank_score is not None for passage in found):
        rankings["reranked"] = found
    return rankings


def _ordered_by(passages: Sequence[Passage], score: str) -> list[Passage]:
    """Ties break by id, or else one retriever would borrow the other's order."""
    matches = (passage for passage in passages if getattr(passage, score) > 0)
    return sorted(matches, key=lambda passage: (-getattr(passage, score), passage.chunk_id))
