"""Keyword search in a large knowledge base."""

from collections.abc import Iterator, Mapping

import numpy as np
from rank_bm25 import BM25Okapi

from grounded.core.english.terms import terms
from grounded.evaluation.bench.corpus import SECTIONS, Author
from grounded.evaluation.bench.results import BenchResult, speed_up
from grounded.evaluation.bench.rig import Rig
from grounded.evaluation.bench.timing import medians_in_turns
from grounded.knowledge import K1, POOL, Audience, B, Entry, KeywordIndex, idf

QUESTIONS = 36


class _Library(BM25Okapi):  # type: ignore[misc]
    """rank-bm25 with the product's IDF, so that the scores can be compared. `get_scores` is its own."""

    def _calc_idf(self, holders: Mapping[str, int]) -> None:
        self.idf = {term: idf(count, self.corpus_size) for term, count in holders.items()}


def measure_keywords(rig: Rig) -> Iterator[BenchResult]:
    author = Author(seed=3)
    corpus = [terms(chunk.searched_text) for _ in range(rig.large // SECTIONS) for chunk in author.article()[1]]
    library, index = _Library(corpus, k1=K1, b=B), KeywordIndex()
    index.upsert(Entry(str(number), held, None) for number, held in enumerate(corpus))
    queries = [tuple(dict.fromkeys(terms(question))) for question in rig.some_questions(QUESTIONS)]
    expected = {}

    def search(query: tuple[str, ...]) -> None:
        index.best(index.statistics(query, Audience.TEAM), Audience.TEAM, POOL)

    def get_scores(query: tuple[str, ...]) -> None:
        expected[query] = library.get_scores(query)

    product, beside = medians_in_turns(queries, search, get_scores)
    for query, scores in expected.items():
        np.testing.assert_allclose(index.scores(index.statistics(query, Audience.TEAM), Audience.TEAM), scores, 1e-6)
    note = f"Generated text. Scoring and picking the best {POOL}, beside rank-bm25's get_scores. The scores are equal."
    yield speed_up(f"Keyword search at {len(corpus):,} chunks", product, beside, 50, [note])
