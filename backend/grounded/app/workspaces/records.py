"""Where each workspace's record and vectors lie."""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from grounded.app.settings import Settings
from grounded.app.workspaces.types import HOME_RECORD
from grounded.core.errors import UnavailableError
from grounded.core.values import id_of
from grounded.knowledge.index.keyword_file import KeywordFile
from grounded.knowledge.index.types import VectorIndex
from grounded.knowledge.index.vectors import open_vectors
from grounded.platform.database.connections import Database
from grounded.platform.database.migrate import migrate

DATABASE_FILE = "grounded.db"


@dataclass(frozen=True)
class Records:
    """Beside the home database, each workspace has a SQLite file in a folder of its own, or a PostgreSQL schema."""

    settings: Settings
    home: Database

    @contextmanager
    def database(self, record: str) -> Iterator[Database]:
        """Makes it, if this is its first use."""
        if record == HOME_RECORD:
            yield self.home
            return
        folder = make_folder(self._folder(record))
        with closing(Database(folder / DATABASE_FILE) if self.home.is_sqlite else self._schema(record)) as database:
            migrate(database)
            yield database

    def vectors(self, record: str, *, keeps_index: bool) -> AbstractContextManager[VectorIndex]:
        folder = self._folder(record) / "chroma" if keeps_index else None
        return open_vectors(self.collection_name(record), url=self.settings.chroma_url, folder=folder)

    def keyword_file(self, record: str) -> KeywordFile:
        return KeywordFile(self._folder(record) / "keywords.npz")

    def collection_name(self, record: str) -> str:
        """Each embedder has collections of its own, and so has each record that shares a Chroma server."""
        owner = self.home.address + record if self.settings.chroma_url else ""
        return "grounded-" + id_of(self.settings.embedding_model, owner)

    def destroy(self, record: str) -> None:
        """May be repeated."""
        if record == HOME_RECORD:
            raise ValueError("The home record holds the accounts.")
        if not self.home.is_sqlite:
            self._schema(record).drop_schema()
        try:
            with suppress(FileNotFoundError):
                shutil.rmtree(self._folder(record))
        except OSError as error:
            raise UnavailableError(f"{self._folder(record)} cannot be deleted: {error.strerror}.") from error
        with self.vectors(record, keeps_index=False) as served:
            served.clear()

    def _folder(self, record: str) -> Path:
        return self.settings.data_dir / "workspaces" / record if record != HOME_RECORD else self.settings.data_dir

    def _schema(self, record: str) -> Database:
        return self.home.in_schema(f"workspace_{record}")


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UnavailableError(f"The data directory {folder} cannot be made: {error.strerror}.") from error
    return folder
