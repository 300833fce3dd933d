"""A second order for the best passages, by a cross-encoder."""

import math
from collections.abc import Iterable, Sequence

from grounded.knowledge.search.fusion import SCORE_DIGITS
from grounded.knowledge.types import Passage
from grounded.platform.models.types import PairClassifier

DEPTH = 6
# Letting a small reranker replace the fused order ranks worse than blending the two.
LOGIT_WEIGHT = 0.02
TURNED_OFF = "It is turned off."


def reranked(query: str, passages: Sequence[Passage], reranker: PairClassifier) -> tuple[Passage, ...]:
    head, tail = passages[:DEPTH], passages[DEPTH:]
    if not head:
        return ()
    logits = reranker.classify([(query, passage.searched_text) for passage in head])[:, -1].tolist()
    scored = (
        passage.model_copy(update={"rerank_score": round((1 + math.tanh(logit / 2)) / 2, SCORE_DIGITS)})
        for passage, logit in zip(head, logits, strict=True)
    )
    return numbered([*sorted(scored, key=_blended, reverse=True), *tail])


def numbered(passages: Iterable[Passage]) -> tuple[Passage, ...]:
    return tuple(passage.model_copy(update={"final_rank": rank}) for rank, passage in enumerate(passages, start=1))


def rerank_logit(passage: Passage) -> float:
    if passage.rerank_score is None:
        return 0.0
    least = 10**-SCORE_DIGITS
    return math.log(max(passage.rerank_score, least) / max(1 - passage.rerank_score, least))


def _blended(passage: Passage) -> float:
    return passage.combined_score + LOGIT_WEIGHT * rerank_logit(passage)
