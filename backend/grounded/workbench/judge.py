"""Rules on one request."""

import math

from grounded.domain.evidence import Audience
from grounded.domain.models import Embedder, PairClassifier
from grounded.domain.verdicts import Confidence, Reason, Request, Ruling, Strictness
from grounded.text.terms import terms
from grounded.verdict.identifiers import holds, identifiers_in
from grounded.verdict.intent import is_destructive
from grounded.workbench.index import Index
from grounded.workbench.search import Search

THRESHOLD = 0.7


class Judge:
    def __init__(
        self,
        index: Index,
        search: Search,
        embedder: Embedder | None,
        reranker: PairClassifier | None,
        reader: PairClassifier | None,
        *,
        strictness: Strictness = "balanced",
        calibration: str | None = None,
    ) -> None:
        self._index = index
        self._search = search

    def rule(
        self, request: Request, *, audience: Audience, rerank: bool | None = None, strictness: Strictness | None = None
    ) -> Ruling:
        found = self._search.find(
            f"{request.context} {request.text}".strip(), audience=audience, count=8, rerank=rerank
        )
        best = found.passages[0] if found.passages else None
        weights = self._index.term_weights(terms(request.text), audience).weights
        held = set(terms(best.searched_text)) if best else set()
        coverage = sum(weight for term, weight in weights.items() if term in held) / (sum(weights.values()) or 1)
        score = 1 / (1 + math.exp(-8 * (coverage - 0.55)))
        reason = Reason.GROUNDED if score >= THRESHOLD else Reason.LOW_CONFIDENCE
        if best is None:
            reason = Reason.NO_MATCH
        elif is_destructive(request.text):
            reason = Reason.DESTRUCTIVE_REQUEST
        elif not all(holds(best.searched_text, name) for name in identifiers_in(request.text)):
            reason = Reason.UNKNOWN_IDENTIFIER
        answered = reason is Reason.GROUNDED
        leads = list({passage.document_id: passage for passage in reversed(found.passages)}.values())
        explanation = f"The best passage holds {coverage:.0%} of the request's terms."
        return Ruling(
            request=request,
            verdict=reason.verdict,
            reason=reason,
            because=explanation,
            citations=[best.cite()] if best and answered else [],
            closest=[] if answered else sorted(leads, key=lambda lead: lead.final_rank)[:3],
            retrieved=found.passages,
            confidence=Confidence(
                label="high" if answered else "low", score=score, explanation=explanation, calibrated=False
            ),
            checked=found.checked,
            signals={"coverage": coverage},
            thresholds={"answer": THRESHOLD},
        )
