"""Finds passages, with no verdict."""

from collections.abc import Callable

from grounded.core.errors import UnavailableError
from grounded.knowledge.index.index import Index
from grounded.knowledge.search.fusion import blend
from grounded.knowledge.search.query import Query
from grounded.knowledge.search.rerank import DEPTH, TURNED_OFF, numbered, reranked
from grounded.knowledge.types import Audience, Check, Findings
from grounded.platform.models.types import PairClassifier


class Search:
    def __init__(self, index: Index, reranker: PairClassifier | None, *, rerank: bool) -> None:
        self._index = index
        self._reranker = reranker
        self._rerank = rerank

    def find(
        self,
        query: str | Query,
        *,
        audience: Audience,
        count: int,
        rerank: bool | None = None,
        wanted: Callable[[str], bool] | None = None,
    ) -> Findings:
        """When any passage's text is `wanted`, the others are left out.

        A reranker that cannot load leaves the fused order, and `checked` says why.
        """
        query = Query(query) if isinstance(query, str) else query
        found = self._candidates(query, audience, max(count, DEPTH))
        passages, check = found.passages, Check(name="rerank", ran=False, looked_in=0, hits=0, note=TURNED_OFF)
        if wanted:
            passages = numbered(passage for passage in passages if wanted(passage.searched_text)) or passages
        if self._reranker and (self._rerank if rerank is None else rerank):
            try:
                passages = reranked(query.shortest, passages, self._reranker)
            except UnavailableError as error:
                check = check.model_copy(update={"note": str(error)})
            else:
                scores = [passage.rerank_score for passage in passages if passage.rerank_score is not None]
                check = Check(name="rerank", ran=True, looked_in=len(scores), hits=sum(score > 0.5 for score in scores))
        return Findings(passages=passages[:count], checked=(*found.checked, check))

    def _candidates(self, query: Query, audience: Audience, count: int) -> Findings:
        if not query.in_context:
            return self._index.candidates(query.text, audience, count)
        # Twice as deep, so that most of the best passages have both their scores.
        alone, in_context = (
            self._index.candidates(text, audience, 2 * count) for text in (query.text, query.in_context)
        )
        return Findings(passages=numbered(blend(alone.passages, in_context.passages)), checked=in_context.checked)
