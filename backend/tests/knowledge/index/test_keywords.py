import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rank_bm25 import BM25Okapi

from grounded.knowledge.index.keywords import KeywordIndex, idf, normalised_scores
from grounded.knowledge.index.types import Entry
from grounded.knowledge.types import Audience

WORDS = st.sampled_from(["refund", "plan", "seat", "token", "invoice", "trace"])
CORPUS = st.lists(st.lists(WORDS, min_size=1, max_size=8), min_size=1, max_size=12)
QUERY = st.lists(WORDS, min_size=1, max_size=4, unique=True)


class Oracle(BM25Okapi):
    def _calc_idf(self, holders):
        self.idf = {term: idf(count, self.corpus_size) for term, count in holders.items()}


def indexed(corpus, prefix="k", **fields):
    return [Entry(f"{prefix}{number:02}", terms, None, **fields) for number, terms in enumerate(corpus)]


@given(CORPUS, QUERY)
def test_postings_and_shortlist_give_rank_bm25s_own_scores(corpus, query):
    index = KeywordIndex()
    index.upsert(indexed(corpus))
    statistics = index.statistics(query, Audience.TEAM)
    expected = Oracle(corpus).get_scores(query)

    assert index.scores(statistics, Audience.TEAM) == pytest.approx(expected)
    ceiling = 2.5 * sum(statistics.weights.values())
    assert normalised_scores(corpus[:2], statistics) == pytest.approx(expected[:2] / ceiling)
    assert all(0 <= score < 1 for score in normalised_scores(corpus, statistics))


@given(CORPUS, CORPUS, CORPUS, QUERY)
def test_removed_and_internal_entries_weigh_nothing_for_customers(public, internal, removed, query):
    index = KeywordIndex()
    index.upsert([*indexed(public), *indexed(internal, "i", public=False), *indexed(removed, "r")])
    index.remove(entry.key for entry in indexed(removed, "r"))

    scores = index.scores(index.statistics(query, Audience.CUSTOMERS), Audience.CUSTOMERS)

    assert scores[: len(public)] == pytest.approx(Oracle(public).get_scores(query))
    assert not np.any(scores[len(public) :])


@pytest.mark.parametrize("corpus", [[["refund"]], [["refund"], ["plan"]]])
def test_a_true_match_is_found_among_one_or_two_entries(corpus):
    index = KeywordIndex()
    index.upsert(indexed(corpus))
    assert index.best(index.statistics(["refund"], Audience.TEAM), Audience.TEAM, 5) == ["k00"]


def test_an_empty_index_finds_nothing():
    index = KeywordIndex()
    assert index.best(index.statistics(["refund"], Audience.TEAM), Audience.TEAM, 5) == []


def test_ties_break_by_key_whatever_the_order_of_adding():
    index = KeywordIndex()
    index.upsert(reversed(indexed([["refund"]] * 6)))
    assert index.best(index.statistics(["refund"], Audience.TEAM), Audience.TEAM, 2) == ["k00", "k01"]


@given(CORPUS, CORPUS, CORPUS, CORPUS, QUERY)
def test_an_unpacked_index_scores_as_one_that_was_built_afresh(removed, public, gone_later, internal, query):
    kept = [*indexed(public), *indexed(internal, "i", public=False)]
    first, fresh = KeywordIndex(), KeywordIndex()
    first.upsert([*indexed(removed, "r"), *kept, *indexed(gone_later, "g")])
    first.remove(entry.key for entry in indexed(removed, "r"))
    fresh.upsert(kept)

    index = KeywordIndex.unpacked(first.packed())
    index.show_only({entry.key: entry.public for entry in kept})

    for audience in Audience:
        statistics = index.statistics(query, audience)
        assert statistics == fresh.statistics(query, audience)
        assert index.scores(statistics, audience).tolist() == [
            *fresh.scores(statistics, audience),
            *[0] * len(gone_later),
        ]
