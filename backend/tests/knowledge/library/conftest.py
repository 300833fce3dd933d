from contextlib import closing

import pytest

from grounded.knowledge.formats.parser import FileParser
from grounded.platform.database.connections import Database
from grounded.platform.database.migrate import migrate
from tests.support.library import LibraryRig, NotingEmbedder


@pytest.fixture(scope="session")
def parser():
    with closing(FileParser()) as parser:
        yield parser


@pytest.fixture
def rig(database, parser, models):
    """On both databases."""
    return LibraryRig(database, parser, NotingEmbedder(models.embedder))


@pytest.fixture
def keyword_rig(tmp_path, parser):
    """On SQLite and without a model, for what depends on neither."""
    with closing(Database(tmp_path / "grounded.db")) as database:
        migrate(database)
        yield LibraryRig(database, parser, None)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "docs"
