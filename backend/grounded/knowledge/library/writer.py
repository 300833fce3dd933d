"""Changes documents inside one transaction, so that a crash leaves each of them whole or absent."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from grounded.core.values import id_of
from grounded.knowledge.index.store import add_entries, known_keys
from grounded.knowledge.index.types import Entry
from grounded.knowledge.library.job_store import waiting_uploads
from grounded.knowledge.library.types import Failure, Version, kept_despite
from grounded.knowledge.tables import chunks, document_texts, documents, folded_names, originals, sources
from grounded.knowledge.types import INTERNAL_UPLOADS, UPLOADS, FileReport, FileStatus, Source


class DocumentWriter:
    """One transaction on one source."""

    def __init__(self, connection: Connection, source: Source, embedder: str, now: datetime) -> None:
        self._connection = connection
        self._source = source
        self._embedder = embedder
        self._now = now
        self.changed_keys: list[str] = []

    def add_entries(self, fresh: Collection[Entry], reused: Collection[Entry]) -> None:
        """A reused entry is written only if another writer has dropped it since it was read."""
        still_known = known_keys(self._connection, (entry.key for entry in reused))
        entries = [*fresh, *(entry for entry in reused if entry.key not in still_known)]
        add_entries(self._connection, entries)
        self.changed_keys += [entry.key for entry in entries]

    def store(self, version: Version, leaving: Collection[str] = ()) -> FileReport:
        """`leaving` holds the ids of documents about to be removed, of which nothing is a duplicate."""
        # The status is decided here, where no other writer can come between the look and the change.
        document_id = self._source.document_id(version.filename)
        old = self._stored(document_id)
        is_same = old is not None and old.sha256 == version.sha256
        twins = [] if is_same else self._twins_of(version, {document_id, *leaving})
        message = " ".join(version.extract.warnings) or None
        self._write_row(
            document_id,
            is_new=old is None,
            filename=version.filename,
            title=version.title,
            status="ready",
            message=message,
            failure=None,
            sha256=version.sha256,
            url=version.url,
            stamp=version.stamp,
            recipe=version.recipe,
            updated_at=old.updated_at if old and is_same else self._now,
        )
        reads_the_same = self._write_text(document_id, version) == version.extract.text
        self._write_chunks(document_id, version)
        self._connection.execute(delete(waiting_uploads).where(waiting_uploads.c.document_id == document_id))
        status: FileStatus = "updated" if old and old.chunks else "added"
        if old and is_same and reads_the_same and (old.url, old.embedder) == (version.url, self._embedder):
            status = "unchanged"
        report = self._report(version.filename, status, len(version.chunks), message)
        return self._as_duplicate(report, twins) if twins else report

    def store_again(self, version: Version) -> FileReport:
        """Replaces the chunks of a document, unless it has changed or gone since it was read."""
        document_id = self._source.document_id(version.filename)
        old = self._stored(document_id)
        if old is None or old.sha256 != version.sha256:
            return self._report(version.filename, "skipped", 0, "It was changed or removed meanwhile.")
        self._write_chunks(document_id, version)
        return self._report(version.filename, "updated", len(version.chunks), old.message)

    def note_failure(self, failure: Failure) -> FileReport:
        """Keeps the last good version, if there is one."""
        document_id = self._source.document_id(failure.filename)
        old = self._stored(document_id)
        values: dict[str, Any] = {"failure": failure.cause, "stamp": failure.stamp, "recipe": failure.recipe}
        if old is None or old.status == "loading":
            name = failure.filename
            values |= {"filename": name, "title": name, "status": "failed", "sha256": "", "updated_at": self._now}
        self._write_row(document_id, is_new=old is None, **values)
        kept = old.chunks if old else 0
        return self._report(failure.filename, "failed", kept, kept_despite(failure.cause, kept))

    def restamp(self, filename: str, stamp: str | None) -> None:
        self._write_row(self._source.document_id(filename), is_new=False, stamp=stamp)

    def is_awaited(self, job_id: str, filename: str) -> bool:
        """Whether the job's upload of this file, or of the archive around it, is still the last word on it."""
        path = PurePosixPath(filename)
        ids = [self._source.document_id(str(name)) for name in (path, *path.parents)]
        waiting = select(waiting_uploads.c.job_id).where(waiting_uploads.c.document_id.in_(ids))
        return job_id in self._connection.scalars(waiting).all()

    def _stored(self, document_id: str) -> Row[Any] | None:
        return self._connection.execute(select(documents).where(documents.c.id == document_id)).first()

    def _twins_of(self, version: Version, besides: set[str]) -> list[Row[Any]]:
        if self._source.kind == "uploads":
            # An upload with the other mark is about to be replaced by this one.
            besides |= {source.document_id(version.filename) for source in (UPLOADS, INTERNAL_UPLOADS)}
        twins = select(*documents.c["id", "filename"], sources.c.internal).join(sources)
        found: Iterable[Row[Any]] = self._connection.execute(twins.where(documents.c.sha256 == version.sha256))
        return sorted((twin for twin in found if twin.id not in besides), key=lambda twin: twin.filename)

    def _as_duplicate(self, report: FileReport, twins: list[Row[Any]]) -> FileReport:
        """One public copy makes a text public, whatever mark the others have."""
        otherwise_marked = [twin for twin in twins if twin.internal != self._source.internal]
        notice = f"It has the same content as {(otherwise_marked or twins)[0].filename}"
        public = [twin.id for twin in otherwise_marked] if self._source.internal else [report.document_id]
        if otherwise_marked and self._source.internal:
            notice += ", a public copy. Customers can be told its text until that is marked internal too"
        elif otherwise_marked:
            notice += ", which is internal. This is a public copy, so customers can be told its text until it is marked"
        changes = {"status": "duplicate", "message": f"{notice}. {report.message or ''}".strip()}
        return report.model_copy(update=changes | {"public_copies": tuple(public if otherwise_marked else ())})

    def _write_row(self, document_id: str, *, is_new: bool, **values: Any) -> None:
        if "title" in values:
            values["folded_names"] = folded_names(values["filename"], values["title"])
        if is_new:
            first = {"id": document_id, "source_id": self._source.id, "chunks": 0, "embedder": self._embedder}
            self._connection.execute(insert(documents), first | values)
        else:
            self._connection.execute(update(documents).where(documents.c.id == document_id), values)

    def _write_text(self, document_id: str, version: Version) -> str | None:
        """Returns the text that it replaced."""
        old = delete(document_texts).where(document_texts.c.document_id == document_id)
        old_text: str | None = self._connection.scalar(old.returning(document_texts.c.text))
        row = version.extract.model_dump(include=set(document_texts.c.keys()))
        self._connection.execute(insert(document_texts), {"document_id": document_id, **row})
        self._connection.execute(delete(originals).where(originals.c.document_id == document_id))
        if version.original:
            self._connection.execute(insert(originals), {"document_id": document_id, "content": version.original})
        return old_text

    def _write_chunks(self, document_id: str, version: Version) -> None:
        old = delete(chunks).where(chunks.c.document_id == document_id).returning(chunks.c.entry_key)
        old_keys, keys = set(self._connection.scalars(old)), [key for key, _ in version.chunks]
        # The first is logged in any case, so that readers of the log learn that the document has changed.
        self.changed_keys += [keys[0], *sorted(old_keys.symmetric_difference(keys))]
        rows = []
        repeats: Counter[str] = Counter()
        for key, chunk in version.chunks:
            # An id does not depend on the chunk's place, so it outlives an edit elsewhere in the document.
            content_id = id_of(document_id, chunk.heading, chunk.columns, chunk.text)
            chunk_id = id_of(content_id, str(repeats[content_id]))
            repeats[content_id] += 1
            row = {"id": chunk_id, "document_id": document_id, "entry_key": key, "column_names": chunk.columns}
            rows.append(row | chunk.model_dump(exclude={"columns"}))
        self._connection.execute(insert(chunks), rows)
        self._write_row(document_id, is_new=False, chunks=len(rows), embedder=self._embedder)

    def _report(self, filename: str, status: FileStatus, chunk_count: int, message: str | None) -> FileReport:
        document_id = self._source.document_id(filename)
        return FileReport(
            filename=filename, document_id=document_id, status=status, chunks=chunk_count, message=message
        )
