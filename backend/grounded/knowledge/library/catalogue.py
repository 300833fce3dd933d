"""Looks documents up."""

from collections.abc import Collection

from grounded.core.errors import ConflictError, NotFoundError
from grounded.knowledge.library.store import DocumentStore
from grounded.knowledge.sources.store import SourceStore
from grounded.knowledge.types import (
    SAMPLES,
    Audience,
    Document,
    DocumentFilter,
    DocumentPage,
    DocumentWithText,
    SourceSummary,
    Transcription,
)


class Catalogue:
    def __init__(self, documents: DocumentStore, sources: SourceStore) -> None:
        self._documents = documents
        self._sources = sources

    def documents(
        self, wanted: DocumentFilter | None = None, *, limit: int = 100, cursor: str | None = None
    ) -> DocumentPage:
        """In the order of their filenames."""
        return self._documents.page(wanted or DocumentFilter(), limit, cursor)

    def visible(self, audience: Audience) -> list[Document]:
        """Every document that the audience may see, those that failed included."""
        return self._documents.visible(audience)

    def document(self, name: str, audience: Audience = Audience.TEAM) -> DocumentWithText:
        """Takes an id, or a filename that only one document has."""
        found = self._documents.named(name, audience) if name.isprintable() else []
        if not found:
            raise NotFoundError("There is no such document. It may have been deleted.")
        if len(found) > 1:
            raise ConflictError("Several documents have this filename. Use the id of the one that you mean.")
        return found[0]

    def reading(self, document_id: str) -> Transcription:
        if reading := self._documents.reading(self.document(document_id).id):
            return reading
        return Transcription(omissions=(), page_starts=(), scanned_pages=(), shows_pages=False)

    def headings(self, document_ids: Collection[str]) -> dict[str, list[str]]:
        """The heading paths of each document, in order, each starting with its title."""
        return self._documents.headings(document_ids)

    def sources(self) -> list[SourceSummary]:
        """Those with documents, and the folders and sites that may come to have some."""
        return [source for source in self._sources.all() if source.documents or source.kind in ("folder", "site")]

    def samples_loaded(self) -> bool:
        return self._documents.page(DocumentFilter(source_id=SAMPLES.id), 1, None).total > 0
