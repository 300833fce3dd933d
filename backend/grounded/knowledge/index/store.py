"""The entries that the indexes follow, their log, and the chunks that they resolve to."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Connection, Row, Select, bindparam, delete, func, insert, select, true, update

from grounded.core.batches import batched
from grounded.core.values import sha256_of
from grounded.knowledge.index.types import Changes, Entry, Snapshot
from grounded.knowledge.tables import chunks, documents, entries, entry_log, sources
from grounded.knowledge.types import Audience, StoredChunk
from grounded.platform.database.connections import Database
from grounded.platform.models.types import Floats

# Well below either database's limit on the parameters of one statement.
BATCH = 2_000
VECTOR_TYPE = np.dtype("<f4")

_CHUNKS_WITH_SOURCE = chunks.join(documents).join(sources)
_IS_USED = select(chunks.c.id).where(chunks.c.entry_key == entries.c.key).exists()
_IS_PUBLIC = _IS_USED.select_from(_CHUNKS_WITH_SOURCE).where(~sources.c.internal).label("public")
_LOG_END = select(func.coalesce(func.max(entry_log.c.position), 0))
_STORED_CHUNKS: Select[Any] = select(
    chunks.c.id.label("chunk_id"),
    chunks.c.column_names.label("columns"),
    *chunks.c["entry_key", "document_id", "start", "end", "text", "heading", "line", "page", "scanned"],
    *documents.c["filename", "title", "url", "sha256", "updated_at"],
    sources.c.internal,
).select_from(_CHUNKS_WITH_SOURCE)


def visible_to(audience: Audience) -> ColumnElement[bool]:
    """A condition on a query that joins `sources`."""
    return true() if audience is Audience.TEAM else ~sources.c.internal


def has_chunk(chunk_id: ColumnElement[str], audience: Audience) -> ColumnElement[bool]:
    """A condition for another feature's query: the chunk still exists, and the audience may see it."""
    found = select(chunks.c.id).select_from(_CHUNKS_WITH_SOURCE).where(chunks.c.id == chunk_id, visible_to(audience))
    return found.exists()


def known_keys(connection: Connection, keys: Iterable[str]) -> set[str]:
    found = (
        connection.scalars(select(entries.c.key).where(entries.c.key.in_(batch))) for batch in batched(keys, BATCH)
    )
    return {key for batch in found for key in batch}


def add_entries(connection: Connection, added: Iterable[Entry]) -> None:
    """Stores the entries, replacing the terms and vector of any that is known."""
    rows = {entry.key: _row(entry) for entry in added}
    known = known_keys(connection, rows)
    if new := [{"key": key, **row} for key, row in rows.items() if key not in known]:
        connection.execute(insert(entries), new)
    if renewed := [{"known_key": key, **rows[key]} for key in known]:
        connection.execute(update(entries).where(entries.c.key == bindparam("known_key")), renewed)


def log_changes(connection: Connection, keys: Iterable[str]) -> None:
    """Moves the entries to the end of the log, and deletes those that no chunk uses any more."""
    position = connection.execute(_LOG_END).scalar_one()
    for batch in batched(dict.fromkeys(keys), BATCH):
        connection.execute(delete(entries).where(entries.c.key.in_(batch), ~_IS_USED))
        connection.execute(delete(entry_log).where(entry_log.c.entry_key.in_(batch)))
        rows = [{"position": place, "entry_key": key} for place, key in enumerate(batch, start=position + 1)]
        connection.execute(insert(entry_log), rows)
        position += len(batch)


class EntryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def position(self) -> int:
        """The end of the log."""
        return int(self._rows(_LOG_END)[0][0])

    def changes(self, after: int) -> Iterator[Changes]:
        log = (
            select(entry_log, entries, _IS_PUBLIC)
            .outerjoin_from(entry_log, entries, entries.c.key == entry_log.c.entry_key)
            .order_by(entry_log.c.position)
            .limit(BATCH)
        )
        while after < self.position() and (rows := self._rows(log.where(entry_log.c.position > after))):
            after = rows[-1].position
            present = [_entry(row) for row in rows if row.key]
            yield Changes(present, removed=[row.entry_key for row in rows if not row.key], position=after)

    def snapshot(self, audience: Audience) -> Snapshot:
        columns = documents.c["filename", "sha256", "url", "embedder"]
        answering = documents.c.chunks > 0, visible_to(audience)
        # Unpacked by position, which is several times faster than by name.
        rows: Sequence[Sequence[Any]] = self._rows(select(*columns).join(sources).where(*answering))
        return Snapshot(
            sha256=sha256_of(*sorted(f"{filename}\n{sha256}\n{url or ''}" for filename, sha256, url, _ in rows)),
            documents=len(rows),
            embedders=frozenset(embedder for _, _, _, embedder in rows),
        )

    def contents(self) -> dict[str, bool]:
        """Every entry's key, and whether it is public."""
        with self._database.read() as connection:
            held = dict.fromkeys(connection.scalars(select(entries.c.key)).all(), True)
            internal = select(chunks.c.entry_key).select_from(_CHUNKS_WITH_SOURCE).where(sources.c.internal)
            marked = connection.execute(select(entries.c.key, _IS_PUBLIC).where(entries.c.key.in_(internal)))
            return held | {row.key: row.public for row in marked}

    def entries(self, keys: Collection[str]) -> list[Entry]:
        """Those of the entries that still exist."""
        return [_entry(row) for row in self._rows(select(entries, _IS_PUBLIC).where(entries.c.key.in_(keys)))]

    def any_vector(self) -> Floats | None:
        rows = self._rows(select(entries, true().label("public")).limit(1))
        return _entry(rows[0]).vector if rows else None

    def resolve(self, keys: Sequence[str], audience: Audience) -> dict[str, StoredChunk]:
        """Of the chunks that share an entry, a public one is chosen, then one with a link, then the first by name."""
        rows = self._rows(_STORED_CHUNKS.where(chunks.c.entry_key.in_(keys), visible_to(audience)))
        rows.sort(key=lambda row: (row.internal, not row.url, row.filename, row.start, row.chunk_id), reverse=True)
        chosen = {row.entry_key: row for row in rows}
        # Twins that are titled by their filenames have entries of their own, yet are one text.
        distinct = {(row.sha256, row.start): row for row in (chosen[key] for key in reversed(keys) if key in chosen)}
        return {row.entry_key: _chunk(row) for row in distinct.values()}

    def chunk(self, chunk_id: str) -> StoredChunk | None:
        return next(map(_chunk, self._rows(_STORED_CHUNKS.where(chunks.c.id == chunk_id))), None)

    def following(self, chunk: StoredChunk, count: int) -> Sequence[StoredChunk]:
        """The next chunks of the same document."""
        later = _STORED_CHUNKS.where(chunks.c.document_id == chunk.document_id, chunks.c.start > chunk.start)
        return [_chunk(row) for row in self._rows(later.order_by(chunks.c.start).limit(count))]

    def _rows(self, query: Select[Any]) -> list[Row[Any]]:
        with self._database.read() as connection:
            return list(connection.execute(query))


def _row(entry: Entry) -> dict[str, object]:
    vector = None if entry.vector is None else entry.vector.astype(VECTOR_TYPE).tobytes()
    return {"terms": " ".join(entry.terms), "vector": vector}


def _entry(row: Row[Any]) -> Entry:
    vector = None if row.vector is None else np.frombuffer(row.vector, dtype=VECTOR_TYPE)
    return Entry(row.key, row.terms.split(), vector, row.public)


def _chunk(row: Row[Any]) -> StoredChunk:
    return StoredChunk.model_validate(row._asdict())
