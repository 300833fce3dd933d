"""Chunks and embeds documents, and commits them to the record in batches."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from grounded.core.batches import batched
from grounded.core.english.terms import terms
from grounded.core.errors import UnavailableError
from grounded.core.values import Clock
from grounded.knowledge.chunking import TokenLimit, chunks_of
from grounded.knowledge.index.index import Index
from grounded.knowledge.index.types import NO_EMBEDDER, Entry, entry_key
from grounded.knowledge.library.jobs import Tally
from grounded.knowledge.library.store import DocumentStore
from grounded.knowledge.library.types import Version
from grounded.knowledge.library.writer import DocumentWriter
from grounded.knowledge.types import FileReport, Source
from grounded.platform.models.types import Embedder

# A question waits for at most one step of embedding, and a crash loses at most one batch of work.
CHUNKS_A_STEP = 32
CHUNKS_A_BATCH = 192
SECONDS_TO_GATHER = 2

Audit = Callable[[Sequence[FileReport]], None]
"""Records what a batch changed. It is called inside the batch's transaction."""


@dataclass(frozen=True)
class Change:
    """What is to be written about one file."""

    write: Callable[[DocumentWriter], FileReport]
    version: Version | None = None
    weight: float = 0


class Indexer:
    def __init__(
        self, store: DocumentStore, embedder: Embedder | None, index: Index, clock: Clock, give_way: Callable[[], None]
    ) -> None:
        self._store = store
        self._embedder = embedder
        self._index = index
        self._clock = clock
        self._give_way = give_way
        self.embedder_name = embedder.name if embedder else NO_EMBEDDER

    def chunked(self, version: Version) -> Version:
        self._give_way()
        limit = TokenLimit(self._embedder.max_tokens, self._embedder.count_tokens) if self._embedder else None
        chunks = chunks_of(version.extract, version.title, limit)
        return replace(version, chunks=[(entry_key(self.embedder_name, one.searched_text), one) for one in chunks])

    def commit(
        self, source: Source, changes: Sequence[Change], tally: Tally, audit: Audit, *, afresh: bool
    ) -> list[FileReport]:
        """Embeds only the chunks that the record lacks, unless `afresh`."""
        chunks = [pair for change in changes if change.version for pair in change.version.chunks]
        texts = {key: chunk.searched_text for key, chunk in chunks}
        reused = [] if afresh else self._store.entries(texts)
        for entry in reused:
            del texts[entry.key]
        fresh = []
        weight = sum(change.weight for change in changes)
        tally.skip(0 if texts else weight)
        tally.add(chunks_done=len(chunks) - len(texts))
        for keys in batched(texts, CHUNKS_A_STEP):
            self._give_way()
            tally.check()
            fresh += self._entries(keys, [texts[key] for key in keys])
            tally.add(weight * len(keys) / len(texts), chunks_done=len(keys))
        with self._store.writing(source, self.embedder_name, self._clock()) as writer:
            writer.add_entries(fresh, reused)
            reports = [change.write(writer) for change in changes]
            audit(reports)
        tally.add(files_done=len(changes))
        if chunks and not afresh:
            self.update_index()
        return reports

    def update_index(self) -> None:
        """Spares the next question the wait. An index that is down now catches up before its next search."""
        with suppress(UnavailableError):
            self._index.catch_up()

    def _entries(self, keys: Sequence[str], texts: Sequence[str]) -> list[Entry]:
        vectors = list(self._embedder.embed(texts)) if self._embedder else [None] * len(texts)
        return [Entry(key, terms(text), vector) for key, text, vector in zip(keys, texts, vectors, strict=True)]


class Batch:
    """Gathers small files, so that they share the embedder's calls and one transaction."""

    def __init__(self, indexer: Indexer, source: Source, tally: Tally, audit: Audit, *, afresh: bool = False) -> None:
        self._indexer = indexer
        self._source = source
        self._tally = tally
        self._audit = audit
        self._afresh = afresh
        self._changes: list[Change] = []
        self._size = 0
        self._begun = time.monotonic()
        self.reports: list[FileReport] = []

    def add(self, change: Change) -> None:
        chunks = len(change.version.chunks) if change.version else 0
        if chunks >= CHUNKS_A_BATCH:
            self.commit()
        self._tally.add(chunks_total=chunks)
        self._changes.append(change)
        self._size += chunks or 1
        if self._size >= CHUNKS_A_BATCH or time.monotonic() - self._begun > SECONDS_TO_GATHER:
            self.commit()

    def commit(self) -> None:
        changes, self._changes, self._size = self._changes, [], 0
        if changes:
            self.reports += self._indexer.commit(self._source, changes, self._tally, self._audit, afresh=self._afresh)
        self._begun = time.monotonic()
