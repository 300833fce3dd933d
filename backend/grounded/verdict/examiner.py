"""Searches for a request, and measures how well the best passage answers it."""

from collections.abc import Sequence
from dataclasses import replace

from grounded.core.english.terms import terms
from grounded.knowledge import Audience, Citation, Index, Passage, Search, by_support, numbered, rerank_logit
from grounded.messages import Request
from grounded.platform.models.types import Embedder, PairClassifier
from grounded.verdict.coverage import Word, match_words, term_share, unknown_object, without_words, word_signals
from grounded.verdict.demands import demands_of
from grounded.verdict.examination import Bar, Examination, bar_to
from grounded.verdict.gate import Role
from grounded.verdict.quotes import Sentence, evidence_text, quotes, sentences_about, sentences_of
from grounded.verdict.types import Reason

CANDIDATES = 24
QUOTED_PASSAGES = 3
SENTENCE_CHARACTERS = 400
TERM_WEIGHT = 0.3
"""Of shared terms beside shared meaning, when sentences are compared."""

# Beyond these ranges more of a signal tells nothing more. Without a cap, a collection's only document would win
# every request by its lead.
LEAD_RANGE = (-0.05, 0.12)
REWORDING_RANGE = (-0.05, 0.1)


class Examiner:
    def __init__(
        self, index: Index, search: Search, embedder: Embedder | None, reranker: PairClassifier | None
    ) -> None:
        self._index = index
        self._search = search
        self._embedder = embedder
        self._reranker = reranker

    def examine(
        self, request: Request, audience: Audience, rerank: bool | None, first: str | None = None
    ) -> Examination:
        """A story may be about something else, so a request that the documents match better without it is read so."""
        examination = self._examine(request, audience, rerank, first)
        if first or not request.context or examination.demands.query.leans:
            return examination
        alone = self._examine(Request(text=request.text), audience, rerank, first)
        if alone.missing_words or _closeness(alone) <= _closeness(examination):
            return examination
        return replace(alone, request=request)

    def quote(self, examination: Examination) -> list[Citation]:
        close = [passage for passage in examination.same_document if passage.final_rank <= 2 * QUOTED_PASSAGES]
        passages = [sentences_about(passage, examination.demands.identifiers) for passage in close[:QUOTED_PASSAGES]]
        scores = [self._sentence_scores(examination, sentences) for sentences in passages]
        return quotes(examination.request.text, passages, scores)

    def _examine(self, request: Request, audience: Audience, rerank: bool | None, first: str | None) -> Examination:
        demands = demands_of(request)
        wanted = demands.identified_in if demands.identifiers else None
        found = self._search.find(demands.query, audience=audience, count=CANDIDATES, rerank=rerank, wanted=wanted)
        passages = numbered(sorted(by_support(found.passages), key=lambda passage: passage.chunk_id != first))
        best = passages[0] if passages else None
        models: dict[Role, str] = {"embedder": self._embedder.name} if self._embedder else {}
        if self._reranker and any(check.name == "rerank" and check.ran for check in found.checked):
            models["reranker"] = self._reranker.name
        statistics = self._index.term_weights(terms(demands.query.shortest), audience)
        bar = bar_to(request, demands, best)
        examination = Examination(request, demands, passages, found.checked, statistics, models, bar)
        if best is None:
            return examination
        examination = replace(examination, words=self._words(examination, audience))
        if bar:
            return examination
        if thing := unknown_object(demands.asked, examination.words):
            return replace(
                examination,
                bar=Bar(Reason.NO_MATCH, f"This asks about “{thing}”, which “{best.title}” does not mention."),
            )
        return replace(examination, signals=self._signals(examination))

    def _words(self, examination: Examination, audience: Audience) -> list[Word]:
        asked, passage = examination.demands.asked, evidence_text(examination.passages[0])
        document = "\n".join(map(evidence_text, examination.same_document))
        vectors = None
        if self._embedder and not examination.bar:
            vectors = self._embedder.embed_words(asked), self._embedder.embed_words(passage)[1]
        # An article's name and folder often say what its text takes for granted.
        named = f"{examination.passages[0].filename}\n{passage}"
        return match_words(asked, named, document, self._index.term_weights(terms(asked), audience), vectors)

    def _signals(self, examination: Examination) -> dict[str, float]:
        best, demands = examination.passages[0], examination.demands
        sentences = sentences_of(best)
        signals = word_signals(demands.asked, examination.words) | {
            "keywords": best.bm25_score,
            "heading": term_share(best.heading, examination.statistics),
            "sentence": max(self._sentence_scores(examination, sentences), default=0.0),
            "lead": _within(LEAD_RANGE, self._lead(examination.passages)),
            "asks_figure": float(bool(demands.figure and examination.missing_words)),
            "missing_figure": float(bool(demands.figure and not demands.figure.search(evidence_text(best)))),
        }
        if self._embedder:
            signals["meaning"] = best.vector_score
            signals["rewording"] = _within(REWORDING_RANGE, _rewording(self._embedder, examination))
        if "reranker" in examination.models:
            signals["rerank"] = rerank_logit(best)
        return signals

    def _lead(self, passages: Sequence[Passage]) -> float:
        """How far the best passage is ahead of every other document."""
        scores = [passage.vector_score if self._embedder else passage.bm25_score for passage in passages]
        others = (s for s, other in zip(scores, passages, strict=True) if other.document_id != passages[0].document_id)
        return scores[0] - max(others, default=0.0)

    def _sentence_scores(self, examination: Examination, sentences: Sequence[Sentence]) -> list[float]:
        texts = [f"{sentence.columns} {sentence.text}".strip()[:SENTENCE_CHARACTERS] for sentence in sentences]
        shares = [term_share(text, examination.statistics) for text in texts]
        if not self._embedder:
            return shares
        queries, weights = zip(*examination.demands.query.weighted, strict=True)
        vectors = self._embedder.embed([*queries, *texts])
        cosines = (vectors[len(queries) :] @ vectors[: len(queries)].T @ weights).tolist()
        return [cosine + TERM_WEIGHT * share for cosine, share in zip(cosines, shares, strict=True)]


def read(reader: PairClassifier, examination: Examination) -> float:
    """The reader's log-odds that the best passage answers the request."""
    logits = reader.classify([(examination.request.text, evidence_text(examination.passages[0]))])[0]
    return float(logits[-1] - logits[0] if len(logits) > 1 else logits[0])


def _closeness(examination: Examination) -> float:
    return examination.signals.get("meaning", 0.0) + examination.signals.get("sentence", 0.0)


def _rewording(embedder: Embedder, examination: Examination) -> float:
    """What the missing words add to the match. A paraphrase's bring it closer; a near miss is closer without them."""
    if not examination.missing_words:
        return 0.0
    asked = examination.demands.asked
    texts = [evidence_text(examination.passages[0]), asked, without_words(asked, examination.missing_words)]
    passage, whole, shortened = embedder.embed(texts)
    return float(passage @ (whole - shortened))


def _within(bounds: tuple[float, float], value: float) -> float:
    return min(max(value, bounds[0]), bounds[1])
