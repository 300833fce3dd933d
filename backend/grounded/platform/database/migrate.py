"""Brings a database to this version's schema, through the numbered steps in `migrations/versions/`."""

import threading
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from grounded.core.errors import UnavailableError
from grounded.platform.database.connections import Database

MIGRATIONS = Path(__file__).parent / "migrations"
# A step's file is named after its revision, so an up-to-date database opens without importing Alembic.
REVISIONS = sorted(step.name.partition("_")[0] for step in MIGRATIONS.glob("versions/[0-9]*.py"))

# Alembic keeps the connection that it works on in a global.
_one_at_a_time = threading.Lock()


def migrate(database: Database) -> None:
    """All steps run in one transaction, so a crash or a second process never meets half a schema."""
    with database.read() as connection:
        revision = _revision(connection)
    if revision == REVISIONS[-1]:
        return
    if revision and revision not in REVISIONS:
        raise UnavailableError(
            f"The database has format {revision}, from a later release than this one. Upgrade Grounded Support."
        )
    from alembic import command
    from alembic.config import Config

    with _one_at_a_time, database.write() as connection:
        database.create_schema()
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(text("SELECT version_num FROM alembic_version"))  # type: ignore[no-any-return]
