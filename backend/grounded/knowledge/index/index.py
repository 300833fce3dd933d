"""Keeps the two indexes in step with the record, and searches them as one."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from grounded.core.batches import batched
from grounded.core.english.terms import terms
from grounded.core.errors import NotFoundError, UnavailableError
from grounded.core.health import Dependency
from grounded.knowledge.index.chroma import DamagedIndexError
from grounded.knowledge.index.keyword_file import KeywordFile
from grounded.knowledge.index.keywords import KeywordIndex, Statistics, normalised_scores
from grounded.knowledge.index.store import EntryStore
from grounded.knowledge.index.types import NO_EMBEDDER, Entry, Snapshot, VectorIndex
from grounded.knowledge.search.fusion import fuse
from grounded.knowledge.types import Audience, Check, Findings, StoredChunk
from grounded.platform.models.types import Embedder, Floats

# How many entries each retriever nominates at least.
POOL = 48
FILL_BATCH = 2_000
# Fewer entries than this are indexed by keyword in a tenth of a second.
WORTH_SAVING = 2_000

Result = TypeVar("Result")

logger = logging.getLogger(__name__)


class Index:
    """Writers commit to the record alone. Whoever searches first brings the indexes up to the end of its log."""

    def __init__(
        self,
        store: EntryStore,
        vectors: VectorIndex,
        keyword_file: KeywordFile,
        embedder: Embedder | None,
        vector_weight: float,
    ) -> None:
        self._store = store
        self._vectors = vectors
        self._keyword_file = keyword_file
        self._embedder = embedder
        self.vector_weight = vector_weight if embedder else 0.0
        self.embedder_name = embedder.name if embedder else NO_EMBEDDER
        self._keywords = KeywordIndex()
        self._keyword_lock = threading.Lock()
        self._keyword_position: int | None = None
        self._vector_lock = threading.Lock()
        self._vector_position: int | None = None
        self._snapshots: dict[Audience, tuple[int, Snapshot]] = {}
        self._is_warming = False
        self.closing = threading.Event()
        """Set it to end a long filling, which the next start takes up again."""

    def catch_up(self) -> None:
        """Does now, for the vector index, what the next search would wait for."""
        if self._embedder:
            self._with_current_vectors(lambda: None)

    def expect_warming(self) -> None:
        """Until `warm` has ended, health says that the index is loading, and does not wait for it."""
        self._is_warming = True

    def warm(self) -> None:
        """Loads both indexes. A search that comes meanwhile waits for them."""
        self.expect_warming()
        try:
            with self._current_keywords():
                pass
            self.catch_up()
        finally:
            self._is_warming = False

    def rebuild(self) -> None:
        with self._keyword_lock, self._vector_lock:
            self._keyword_position = self._vector_position = None
            self._keyword_file.remove()
            self._vectors.clear()
        self.catch_up()

    def snapshot(self, audience: Audience) -> Snapshot:
        position = self._store.position()
        if audience not in self._snapshots or self._snapshots[audience][0] != position:
            self._snapshots[audience] = position, self._store.snapshot(audience)
        return self._snapshots[audience][1]

    def candidates(self, query: str, audience: Audience, count: int) -> Findings:
        """The best passages in fused order. Each is resolved through the record, so deleted text is never found."""
        self._require_one_embedder(audience)
        pool = max(count, POOL)
        with self._current_keywords() as keywords:
            statistics = keywords.statistics(terms(query), audience)
            keys = keywords.best(statistics, audience, pool)
        checked = [Check(name="keywords", ran=True, looked_in=statistics.entries, hits=len(keys))]
        vector = None
        if self._embedder:
            vector = embedded = self._embedder.embed([query])[0]
            nearest = self._with_current_vectors(lambda: self._vectors.nearest(embedded, pool, audience))
            checked.append(Check(name="vectors", ran=True, looked_in=statistics.entries, hits=len(nearest)))
            keys += nearest
        hits = fuse(_scored(self._store.entries(set(keys)), vector, statistics), self.vector_weight)[:count]
        chunks = self._store.resolve([hit.key for hit in hits], audience)
        resolved = enumerate((hit for hit in hits if hit.key in chunks), start=1)
        return Findings(passages=[hit.passage(chunks[hit.key], rank) for rank, hit in resolved], checked=checked)

    def term_weights(self, query_terms: Iterable[str], audience: Audience) -> Statistics:
        with self._current_keywords() as keywords:
            return keywords.statistics(query_terms, audience)

    def chunk(self, chunk_id: str) -> StoredChunk | None:
        return self._store.chunk(chunk_id)

    def following(self, chunk: StoredChunk, count: int) -> Sequence[StoredChunk]:
        return self._store.following(chunk, count)

    def health(self) -> Dependency:
        """Searches as a question would, and so also mends what a question would."""
        if not self._embedder:
            return Dependency(status="off", detail="There is no embedding model, so keywords alone are searched.")
        if self._is_warming:
            return Dependency(status="loading", detail=self._vectors.description)
        try:
            self._require_one_embedder(Audience.TEAM)
            vector = self._store.any_vector()
            self._with_current_vectors(
                lambda: self._vectors.contents() if vector is None else self._vectors.nearest(vector, 1, Audience.TEAM)
            )
        except UnavailableError as error:
            return Dependency(status="down", detail=str(error))
        return Dependency(status="ok", detail=self._vectors.description)

    def _require_one_embedder(self, audience: Audience) -> None:
        """Vectors of two models cannot be compared. Keywords alone can search whatever any model indexed."""
        others = self.snapshot(audience).embedders - {self.embedder_name}
        if self._embedder and others:
            raise UnavailableError(
                f"Documents were indexed with the embedding model {', '.join(sorted(others))}, and the one set now is "
                f"{self.embedder_name}. Run `grounded reindex`, or set GROUNDED_EMBEDDING_MODEL back."
            )

    @contextmanager
    def _current_keywords(self) -> Iterator[KeywordIndex]:
        with self._keyword_lock:
            if self._keyword_position is None:
                self._keywords, self._keyword_position = self._reconciled_keywords()
            for changes in self._store.changes(after=self._keyword_position):
                self._keywords.remove(changes.removed)
                self._keywords.upsert(changes.present)
                self._keyword_position = changes.position
            yield self._keywords

    def _reconciled_keywords(self) -> tuple[KeywordIndex, int]:
        """Starts from the file, which is written again when it lacks much or holds the words of deleted text."""
        keywords = self._keyword_file.load()
        position = self._store.position()
        wanted = self._store.contents()
        keywords.show_only(wanted)
        missing = wanted.keys() - keywords.held()
        for entries in self._in_batches(missing):
            keywords.upsert(entries)
        if len(wanted) < WORTH_SAVING:
            self._keyword_file.remove()
        elif len(missing) >= WORTH_SAVING or len(keywords.held()) > len(wanted):
            self._keyword_file.save(keywords)
        return keywords, position

    def _with_current_vectors(self, use: Callable[[], Result]) -> Result:
        with self._vector_lock:
            try:
                return self._after_catching_up(use)
            except DamagedIndexError as error:
                logger.warning("The vector index is being rebuilt from the record. %s", error)
                self._vectors.clear()
                return self._after_catching_up(use)

    def _after_catching_up(self, use: Callable[[], Result]) -> Result:
        # Forgotten until the work has succeeded: after any failure, what the index holds is found out anew.
        position, self._vector_position = self._vector_position, None
        if position is None:
            position = self._reconcile_vectors()
        for changes in self._store.changes(after=position):
            self._vectors.remove(changes.removed)
            self._vectors.upsert(changes.present)
            position = changes.position
        result = use()
        self._vector_position = position
        return result

    def _reconcile_vectors(self) -> int:
        """Makes the index hold what the record does, whether it is new, behind, or left from another record."""
        held = self._vectors.contents()
        position = self._store.position()
        wanted = self._store.contents()
        self._vectors.remove(held.keys() - wanted.keys())
        for entries in self._in_batches(key for key, public in wanted.items() if held.get(key) != public):
            self._vectors.upsert(entries)
        return position

    def _in_batches(self, keys: Iterable[str]) -> Iterator[list[Entry]]:
        for some in batched(keys, FILL_BATCH):
            if self.closing.is_set():
                raise UnavailableError("The server is stopping.")
            yield self._store.entries(some)


def _scored(entries: list[Entry], vector: Floats | None, statistics: Statistics) -> Iterator[tuple[str, float, float]]:
    bm25_scores = normalised_scores([entry.terms for entry in entries], statistics)
    for entry, bm25 in zip(entries, bm25_scores, strict=True):
        cosine = 0.0 if vector is None or entry.vector is None else float(entry.vector @ vector)
        yield entry.key, cosine, bm25


def current_passage(index: Index, chunk_id: str) -> StoredChunk:
    chunk = index.chunk(chunk_id)
    if chunk is None:
        raise NotFoundError("That passage has been changed or deleted. Search again for its current text.")
    return chunk
