from contextlib import closing

import pytest

from grounded.knowledge.formats.parser import FileParser
from grounded.platform.database.connections import Database
from grounded.platform.database.migrate import migrate
from tests.support.library import NotingEmbedder, Shelves


@pytest.fixture(scope="session")
def reader():
    with closing(FileParser()) as reader:
        yield reader


@pytest.fixture
def shelves(database, reader, models):
    """On both databases."""
    return Shelves(database, reader, NotingEmbedder(models.embedder))


@pytest.fixture
def keyword_shelves(tmp_path, reader):
    """On SQLite and without a model, for what depends on neither."""
    with closing(Database(tmp_path / "grounded.db")) as database:
        migrate(database)
        yield Shelves(database, reader, None)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "docs"
