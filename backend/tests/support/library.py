"""A library on any database, with the real embedder and a note of all that it embeds."""

from pathlib import Path
from tempfile import gettempdir
from uuid import uuid4

from grounded.app.wiring import now
from grounded.audit.store import AuditStore
from grounded.audit.trail import AuditTrail
from grounded.core.callers import LOCAL_USER
from grounded.core.resources import SAMPLE_DOCS
from grounded.knowledge.index.index import Index
from grounded.knowledge.index.keyword_file import KeywordFile
from grounded.knowledge.index.scan import ScanIndex
from grounded.knowledge.index.store import EntryStore
from grounded.knowledge.library.job_store import JobStore
from grounded.knowledge.library.library import Library
from grounded.knowledge.library.store import DocumentStore
from grounded.knowledge.sources.finder import SourceFinder
from grounded.knowledge.sources.store import SourceStore
from grounded.knowledge.types import Audience, Source


class NotingEmbedder:
    def __init__(self, embedder, name=None):
        self.name = name or embedder.name
        self.texts = []
        self._embedder = embedder

    def __getattr__(self, name):
        return getattr(self._embedder, name)

    def embed(self, texts):
        self.texts += texts
        return self._embedder.embed(texts)


class LibraryRig:
    """One process's view of the record."""

    def __init__(self, database, parser, embedder, clock=now, **options):
        self.database = database
        self.embedder = embedder
        # Only a large index is written to its file, so this one never comes to exist.
        keyword_file = KeywordFile(Path(gettempdir(), f"{uuid4().hex}.npz"))
        self.index = Index(EntryStore(database), ScanIndex(), keyword_file, embedder, 0.55)
        stores = DocumentStore(database), SourceStore(database), JobStore(database)
        audit = AuditTrail(AuditStore(database), clock)
        self.library = Library(
            *stores, SourceFinder(SAMPLE_DOCS), parser, embedder, self.index, audit, clock, **options
        )

    def upload(self, files, **options):
        encoded = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
        return statuses(self.library.upload(encoded, LOCAL_USER, **options))

    def sync(self, folder, on_progress=None, **options):
        source = self.library.configured(Source(kind="folder", location=str(folder)), LOCAL_USER, **options)
        return statuses(self.library.sync(source, LOCAL_USER, on_progress))

    def found(self, query, audience=Audience.TEAM):
        return [(passage.filename, passage.text) for passage in self.index.candidates(query, audience, 10).passages]

    def filenames(self):
        return [document.filename for document in self.library.documents(limit=1000).items]


def statuses(report):
    return {file.filename: file.status for file in report.files}


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder
