"""Documents in the record."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, delete, func, literal, select, tuple_

from grounded.core.batches import batched
from grounded.core.errors import InvalidInputError
from grounded.knowledge.index.store import BATCH, EntryStore, log_changes, visible_to
from grounded.knowledge.index.types import Entry
from grounded.knowledge.library.job_store import waiting_uploads
from grounded.knowledge.library.types import Seen, Version, kept_despite
from grounded.knowledge.library.writer import DocumentWriter
from grounded.knowledge.sources.store import ensure_source
from grounded.knowledge.tables import chunks, document_texts, documents, originals, sources
from grounded.knowledge.types import (
    Audience,
    Document,
    DocumentFilter,
    DocumentPage,
    DocumentWithText,
    Extract,
    FileReport,
    Namesake,
    Source,
    Transcription,
)
from grounded.platform.database.connections import Database

_DOCUMENTS: Select[Any] = select(documents, sources.c.internal).join(sources)
_ORDER = documents.c["filename", "id"]
# Trimming every character but the slash from a filename's end leaves its folders.
_FOLDERS = func.rtrim(documents.c.filename, func.replace(documents.c.filename, "/", ""))
_NAME = func.substr(documents.c.filename, func.length(_FOLDERS) + 1)


class DocumentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def writing(self, source: Source, embedder: str, now: datetime) -> Iterator[DocumentWriter]:
        with self._database.write() as connection:
            ensure_source(connection, source)
            writer = DocumentWriter(connection, source, embedder, now)
            yield writer
            log_changes(connection, writer.changed_keys)

    def remove(self, ids: Collection[str]) -> list[FileReport]:
        with self._database.write() as connection:
            keys = connection.scalars(select(chunks.c.entry_key).where(chunks.c.document_id.in_(ids))).all()
            rows = connection.execute(delete(documents).where(documents.c.id.in_(ids)).returning(*_ORDER)).all()
            connection.execute(delete(waiting_uploads).where(waiting_uploads.c.document_id.in_(ids)))
            log_changes(connection, keys)
        return [FileReport(filename=name, document_id=gone, status="removed") for name, gone in rows]

    def seen(self, source: Source, filenames: Collection[str] | None = None) -> dict[str, Seen]:
        columns = documents.c["filename", "sha256", "chunks", "message", "stamp", "recipe", "failure"]
        query = select(documents.c.id.label("document_id"), *columns)
        if filenames is None:
            query = query.where(documents.c.source_id == source.id)
        else:
            query = query.where(documents.c.id.in_([source.document_id(filename) for filename in filenames]))
        return {row.filename: Seen(**row._asdict()) for row in self._rows(query)}

    def uploads_named_like(self, filenames: Iterable[str]) -> list[Namesake]:
        """Those that can answer and have one of these names, in whichever folder. Each name's are in order."""
        query = select(documents.c.id.label("document_id"), documents.c.filename, sources.c.internal).join(sources)
        query = query.where(sources.c.kind == "uploads", documents.c.chunks > 0).order_by(*_ORDER)
        names = {PurePosixPath(filename).name for filename in filenames}
        rows = (row for some in batched(names, BATCH) for row in self._rows(query.where(_NAME.in_(some))))
        return [Namesake.model_validate(row._asdict()) for row in rows]

    def entries(self, keys: Iterable[str]) -> list[Entry]:
        return [entry for batch in batched(keys, BATCH) for entry in EntryStore(self._database).entries(batch)]

    def page(self, wanted: DocumentFilter, limit: int, cursor: str | None) -> DocumentPage:
        matching = _DOCUMENTS.where(*_conditions(wanted))
        onward = matching.where(tuple_(*_ORDER) > tuple_(*map(literal, _place_of(cursor)))) if cursor else matching
        with self._database.read() as connection:
            total = connection.execute(select(func.count()).select_from(matching.subquery())).scalar_one()
            rows = connection.execute(onward.order_by(*_ORDER).limit(limit + 1)).all()
        items = [Document.model_validate(_fields(row)) for row in rows[:limit]]
        next_cursor = f"{items[-1].filename}/{items[-1].id}".encode().hex() if len(rows) > limit else None
        return DocumentPage(items=items, next_cursor=next_cursor, total=total)

    def visible(self, audience: Audience) -> list[Document]:
        rows = self._rows(_DOCUMENTS.where(visible_to(audience)).order_by(*_ORDER))
        return [Document.model_validate(_fields(row)) for row in rows]

    def named(self, name: str, audience: Audience) -> list[DocumentWithText]:
        """The document with this id, or else two at most with this filename."""
        text = func.coalesce(document_texts.c.text, "").label("text")
        query = _DOCUMENTS.add_columns(text).outerjoin(document_texts).where(visible_to(audience)).limit(2)
        rows = self._rows(query.where(documents.c.id == name)) or self._rows(query.where(documents.c.filename == name))
        return [DocumentWithText.model_validate(_fields(row)) for row in rows]

    def headings(self, document_ids: Collection[str]) -> dict[str, list[str]]:
        columns = chunks.c["document_id", "heading"]
        in_order = select(*columns).group_by(*columns).order_by(func.min(chunks.c.start))
        found = defaultdict(list)
        for ids in batched(document_ids, BATCH):
            for row in self._rows(in_order.where(chunks.c.document_id.in_(ids))):
                found[row.document_id].append(row.heading)
        return dict(found)

    def embedders(self) -> dict[str, str]:
        """The embedder of each document that has chunks, by id."""
        query = select(*documents.c["id", "embedder"]).where(documents.c.chunks > 0)
        return {row.id: row.embedder for row in self._rows(query.order_by(documents.c.source_id, *_ORDER))}

    def version(self, document_id: str) -> tuple[Source, Version] | None:
        """Without its chunks."""
        columns = *documents.c, *document_texts.c, *sources.c["kind", "location", "internal", "base_url"]
        query = select(*columns).select_from(documents.join(sources).join(document_texts))
        for row in self._rows(query.where(documents.c.id == document_id)):
            extract = Extract.model_validate(row._asdict() | {"warnings": [row.message] if row.message else []})
            version = Version(row.filename, row.sha256, row.stamp, row.recipe, row.title, row.url, extract, chunks=())
            return Source.model_validate(row._asdict()), version
        return None

    def reading(self, document_id: str) -> Transcription | None:
        has_original = select(originals.c.document_id).where(originals.c.document_id == document_id).exists()
        query = select(
            *document_texts.c["omissions", "page_starts", "scanned_pages"], has_original.label("shows_pages")
        )
        rows = self._rows(query.where(document_texts.c.document_id == document_id))
        return Transcription.model_validate(rows[0]._asdict()) if rows else None

    def original(self, document_id: str) -> bytes | None:
        rows = self._rows(select(originals.c.content).where(originals.c.document_id == document_id))
        return rows[0].content if rows else None

    def _rows(self, query: Select[Any]) -> list[Row[Any]]:
        with self._database.read() as connection:
            return list(connection.execute(query))


def _conditions(wanted: DocumentFilter) -> Iterator[ColumnElement[bool]]:
    for word in wanted.words.replace("\0", " ").casefold().split():
        yield documents.c.folded_names.contains(word, autoescape=True)
    if wanted.source_id:
        yield documents.c.source_id == wanted.source_id
    if wanted.status:
        yield documents.c.status == wanted.status
    if wanted.problems:
        yield func.coalesce(documents.c.failure, documents.c.message).is_not(None)


def _place_of(cursor: str) -> tuple[str, str]:
    try:
        filename, document_id = bytes.fromhex(cursor).decode().replace("\0", "").rsplit("/", 1)
    except ValueError as error:
        raise InvalidInputError("The cursor is not one that this list gave out.") from error
    return filename, document_id


def _fields(row: Row[Any]) -> dict[str, Any]:
    return row._asdict() | {"message": kept_despite(row.failure, row.chunks) if row.failure else row.message}
