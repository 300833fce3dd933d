"""BM25. Postings in arrays find the candidates quickly, and rank-bm25 scores the shortlist."""

import heapq
import math
import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, KeysView, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from rank_bm25 import BM25Okapi

from grounded.knowledge.index.types import Entry
from grounded.knowledge.types import Audience

K1 = 1.5
B = 0.75

Packed = Mapping[str, NDArray[Any]]
"""A keyword index as a few long arrays."""


def idf(holders: int, entries: int) -> float:
    """Always positive. rank-bm25's own is zero or less for a true match among one or two documents."""
    return math.log(1 + (entries - holders + 0.5) / (holders + 0.5))


@dataclass(frozen=True)
class Statistics:
    """What BM25 needs to know of the whole collection to score some of it."""

    entries: int
    average_length: float
    weights: Mapping[str, float]
    """The IDF of each term of the query."""


class _Shortlist(BM25Okapi):  # type: ignore[misc]
    """A few entries, weighed by the statistics of the collection that they come from."""

    def __init__(self, corpus: Sequence[Sequence[str]], statistics: Statistics) -> None:
        self._statistics = statistics
        super().__init__(corpus, k1=K1, b=B)
        self.avgdl = statistics.average_length

    def _calc_idf(self, _: Mapping[str, int]) -> None:
        self.idf = self._statistics.weights


def normalised_scores(corpus: Sequence[Sequence[str]], statistics: Statistics) -> list[float]:
    """BM25 over the most that the query could score, so that a poor hit stays poor when it is the best one."""
    if not corpus or not statistics.weights or not statistics.average_length:
        return [0.0] * len(corpus)
    ceiling = sum(statistics.weights.values()) * (K1 + 1)
    return [float(score) / ceiling for score in _Shortlist(corpus, statistics).get_scores(list(statistics.weights))]


class KeywordIndex:
    """Applies IDF at query time, so a change rebuilds nothing and hidden entries weigh nothing. Not thread-safe."""

    def __init__(self) -> None:
        self._keys: list[str] = []
        self._slots: dict[str, int] = {}
        self._lengths = array("i")
        self._postings: defaultdict[str, tuple[array[int], array[int]]] = defaultdict(lambda: (array("i"), array("i")))
        self._visible = {audience: bytearray() for audience in Audience}
        self._entries = dict.fromkeys(Audience, 0)
        self._total_length = dict.fromkeys(Audience, 0)

    @classmethod
    def unpacked(cls, packed: Packed) -> Self:
        """Every entry is hidden until `show_only` has said which are still wanted."""
        index = cls()
        index._keys = packed["keys"].tobytes().decode().split()
        index._slots = {key: slot for slot, key in enumerate(index._keys)}
        index._lengths.frombytes(packed["lengths"].tobytes())
        index._visible = {audience: bytearray(len(index._keys)) for audience in Audience}
        slots, counts, ends = packed["slots"], packed["counts"], packed["ends"].tolist()
        for term, (start, end) in zip(packed["terms"].tobytes().decode().split(), pairwise([0, *ends]), strict=True):
            index._postings[term] = array("i", slots[start:end].tobytes()), array("i", counts[start:end].tobytes())
        return index

    def packed(self) -> Packed:
        """Leaves out the entries that were removed, and the words that only they held."""
        kept = np.frombuffer(self._visible[Audience.TEAM], dtype=np.bool_)
        new_slots = np.cumsum(kept, dtype=np.intc) - 1
        terms, ends, slots, counts = [], [], array("i"), array("i")
        for term in self._postings:
            holders, how_often = self._holders(term, Audience.TEAM)
            if len(holders):
                slots.frombytes(new_slots[holders].tobytes())
                counts.frombytes(how_often.tobytes())
                terms.append(term)
                ends.append(len(slots))
        return {
            "keys": np.frombuffer(" ".join(compress(self._keys, kept)).encode(), dtype=np.uint8),
            "lengths": np.asarray(self._lengths)[kept],
            "terms": np.frombuffer(" ".join(terms).encode(), dtype=np.uint8),
            "ends": np.array(ends, dtype=np.int64),
            "slots": np.asarray(slots),
            "counts": np.asarray(counts),
        }

    def held(self) -> KeysView[str]:
        """Hidden entries too."""
        return self._slots.keys()

    def show_only(self, wanted: Mapping[str, bool]) -> None:
        """Takes each entry's key, and whether it is public."""
        team = bytearray(key in wanted for key in self._keys)
        customers = bytearray(wanted.get(key, False) for key in self._keys)
        self._visible = {Audience.TEAM: team, Audience.CUSTOMERS: customers}
        for audience, visible in self._visible.items():
            self._entries[audience] = visible.count(True)
            self._total_length[audience] = sum(compress(self._lengths, visible))

    def upsert(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            slot = self._slots[entry.key] if entry.key in self._slots else self._append(entry)
            self._show(slot, Audience.TEAM, visible=True)
            self._show(slot, Audience.CUSTOMERS, visible=entry.public)

    def remove(self, keys: Iterable[str]) -> None:
        for key in self._slots.keys() & keys:
            for audience in Audience:
                self._show(self._slots[key], audience, visible=False)

    def statistics(self, terms: Iterable[str], audience: Audience) -> Statistics:
        entries = self._entries[audience]
        weights = {term: idf(len(self._holders(term, audience)[0]), entries) for term in terms}
        return Statistics(entries, self._total_length[audience] / max(entries, 1), weights)

    def scores(self, statistics: Statistics, audience: Audience) -> NDArray[np.float64]:
        """The raw BM25 score of every entry, in the order in which they were first added."""
        scores = np.zeros(len(self._keys))
        lengths = np.frombuffer(self._lengths, dtype=np.intc)
        for term, weight in statistics.weights.items():
            slots, counts = self._holders(term, audience)
            if len(slots):
                damping = lengths.take(slots) * (K1 * B / statistics.average_length) + K1 * (1 - B)
                np.add.at(scores, slots, weight * (K1 + 1) * counts / (counts + damping))
        return scores

    def best(self, statistics: Statistics, audience: Audience, count: int) -> list[str]:
        scores = self.scores(statistics, audience)
        slots = np.flatnonzero(scores > 0)
        if len(slots) > count:
            matched = scores[slots]
            slots = slots[matched >= np.partition(matched, -count)[-count]]
        ranked = zip((-scores[slots]).tolist(), (self._keys[slot] for slot in slots.tolist()), strict=True)
        return [key for _, key in heapq.nsmallest(count, ranked)]

    def _append(self, entry: Entry) -> int:
        slot = self._slots[entry.key] = len(self._keys)
        self._keys.append(entry.key)
        self._lengths.append(len(entry.terms))
        for visible in self._visible.values():
            visible.append(False)
        for term, count in Counter(entry.terms).items():
            # Workspaces share most of their words.
            slots, counts = self._postings[sys.intern(term)]
            slots.append(slot)
            counts.append(count)
        return slot

    def _show(self, slot: int, audience: Audience, *, visible: bool) -> None:
        step = visible - self._visible[audience][slot]
        self._visible[audience][slot] = visible
        self._entries[audience] += step
        self._total_length[audience] += step * self._lengths[slot]

    def _holders(self, term: str, audience: Audience) -> tuple[NDArray[np.intc], NDArray[np.intc]]:
        """The slots of the visible entries that hold the term, and how often each does."""
        postings = self._postings.get(term, (b"", b""))
        slots, counts = (np.frombuffer(column, dtype=np.intc) for column in postings)
        if self._entries[audience] == len(self._keys):
            return slots, counts
        visible = np.frombuffer(self._visible[audience], dtype=np.bool_).take(slots)
        return slots[visible], counts[visible]
