"""A second order for the best passages, from a cross-encoder."""

import math
from collections.abc import Sequence

from grounded.domain.evidence import Passage
from grounded.domain.models import PairClassifier
from grounded.retrieval.fusion import SCORE_DIGITS

DEPTH = 8
# Letting a small reranker replace the fused order ranks worse than blending the two.
LOGIT_WEIGHT = 0.02


def reranked(query: str, passages: Sequence[Passage], reranker: PairClassifier) -> tuple[Passage, ...]:
    head, tail = passages[:DEPTH], passages[DEPTH:]
    if not head:
        return ()
    logits = reranker.classify([(query, passage.searched_text) for passage in head])[:, 0].tolist()
    order = sorted(zip(head, logits, strict=True), key=lambda pair: -pair[0].combined_score - LOGIT_WEIGHT * pair[1])
    scored = (
        passage.model_copy(update={"final_rank": rank, "rerank_score": round(1 / (1 + math.exp(-logit)), SCORE_DIGITS)})
        for rank, (passage, logit) in enumerate(order, start=1)
    )
    return (*scored, *tail)
