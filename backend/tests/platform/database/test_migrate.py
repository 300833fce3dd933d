from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from grounded.app.tables import metadata
from grounded.core.errors import InvalidInputError, UnavailableError
from grounded.platform.database.connections import Database
from grounded.platform.database.migrate import migrate


def test_the_migrations_make_the_tables_that_the_code_expects(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_later_release_is_left_alone(database):
    with database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UnavailableError, match="later release"):
        migrate(database)


def test_a_file_that_is_no_database_is_named_as_such(tmp_path):
    (tmp_path / "grounded.db").write_text("These are notes, and not a database at all.")
    with (
        closing(Database(tmp_path / "grounded.db")) as database,
        pytest.raises(UnavailableError, match="not a database"),
    ):
        migrate(database)


@pytest.mark.parametrize("url", ["no url", "mysql://localhost/grounded"])
def test_a_url_of_no_supported_database_is_refused(url):
    with pytest.raises(InvalidInputError, match=r"(?i)postgresql"):
        Database(url)
