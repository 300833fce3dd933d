"""Backup and restore, of the whole server or of one workspace.

A backup is a SQLite database with the record's own schema, whichever database it came from. So it carries its schema's
revision, and a later release restores it by migrating a copy first. That of a whole server is the home database, with
a backup of each other workspace enclosed in one more table.
"""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from sqlalchemy import (
    Column,
    ColumnClause,
    Connection,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    TableClause,
    Text,
    func,
    insert,
    inspect,
    literal,
    select,
)

from grounded.app.scratch import scratch_file
from grounded.app.tables import WORKSPACE_TABLES, metadata
from grounded.app.workspaces.directory import Directory, new_entry
from grounded.app.workspaces.store import WorkspaceStore, workspaces
from grounded.app.workspaces.types import DEFAULT_ENTRY, WorkspaceEntry
from grounded.audit.store import audit_events
from grounded.core.callers import DEFAULT_WORKSPACE
from grounded.core.errors import ConflictError, InvalidInputError, NotFoundError, UnavailableError
from grounded.platform.database.connections import Database
from grounded.platform.database.migrate import migrate

ROWS_AT_A_TIME = 200
PIECE_BYTES = 4 * 1024 * 1024
NOT_EMPTY = (
    "The record is not empty, and restoring never overwrites. Name a new workspace with --workspace, or set "
    "GROUNDED_DATA_DIR to a new folder or GROUNDED_DATABASE_URL to a new database."
)

enclosures = Table(
    "enclosed_workspaces",
    MetaData(),
    Column("number", Integer, primary_key=True),
    Column("workspace", Text, nullable=False),
    Column("piece", LargeBinary, nullable=False),
)


def back_up(directory: Directory, file: Path, workspace: str | None = None) -> None:
    """Copies each record as it stands at one moment. The file appears whole or not at all."""
    if file.exists():
        raise ConflictError(f"{file} exists already. Name a new file.")
    records = directory.records
    with scratch_file(file.parent, records.settings.data_dir, f"{file} cannot be written") as unfinished:
        if workspace:
            _write_one(directory, directory.get(workspace), unfinished)
        else:
            _write_copy(records.home, unfinished, metadata.sorted_tables)
            _enclose_others(directory, unfinished)
        # It holds customers' questions and password hashes.
        unfinished.chmod(0o600)
        unfinished.replace(file)


def restore(file: Path, directory: Directory, workspace: str | None = None) -> None:
    """Fills an empty server, or one workspace that is empty or new. All of it appears at once."""
    data_dir = directory.records.settings.data_dir
    with scratch_file(data_dir, data_dir, f"{file} cannot be restored") as working_copy:
        shutil.copyfile(file, working_copy)
        with _opened(working_copy, file) as backup:
            try:
                if workspace:
                    _restore_one(backup, working_copy, directory, workspace)
                else:
                    _restore_all(backup, working_copy, directory)
            except BaseException:
                with suppress(UnavailableError):
                    directory.finish_removals()
                raise


def _restore_all(backup: Database, file: Path, directory: Directory) -> None:
    home, store = directory.records.home, directory.store
    directory.finish_removals()
    with home.read() as connection:
        _require_empty(connection, metadata.sorted_tables)
    default, *others = WorkspaceStore(backup).all().values()
    restored = []
    for listed in others:
        with _enclosed(backup, file, listed.id) as source:
            # A new record, since the one that the backup names may still lie in this data directory.
            restored.append(_filled(directory, new_entry(listed.id, listed.name), source))
    with home.write():
        _copy(backup, home, [table for table in metadata.sorted_tables if table is not workspaces])
        if default != DEFAULT_ENTRY:
            store.put(default)
        for entry in restored:
            store.reveal(entry)


def _restore_one(backup: Database, file: Path, directory: Directory, workspace: str) -> None:
    """A backup of several gives the one of this id. A backup of one may be restored under any id."""
    listed = WorkspaceStore(backup).all()
    if len(listed) > 1 and workspace not in listed:
        raise NotFoundError(f"The backup holds {', '.join(listed)}, and no workspace called {workspace}.")
    entry = listed.get(workspace, listed[DEFAULT_WORKSPACE])
    with _enclosed(backup, file, entry.id) as source:
        if existing := directory.find(workspace):
            with directory.records.database(existing.record) as target:
                _copy(source, target, WORKSPACE_TABLES)
        else:
            name = "" if entry == DEFAULT_ENTRY else entry.name
            directory.store.reveal(_filled(directory, new_entry(workspace, name), source))


def _filled(directory: Directory, entry: WorkspaceEntry, source: Database) -> WorkspaceEntry:
    directory.store.reserve(entry)
    with directory.records.database(entry.record) as target:
        _copy(source, target, WORKSPACE_TABLES)
    return entry


def _enclose_others(directory: Directory, file: Path) -> None:
    part = file.with_name("enclosed.db")
    with closing(Database(file)) as backup:
        _, *others = WorkspaceStore(backup).all().values()
        for entry in others:
            _write_one(directory, entry, part)
            with part.open("rb") as copied, backup.write() as connection:
                enclosures.create(connection, checkfirst=True)
                for piece in iter(partial(copied.read, PIECE_BYTES), b""):
                    connection.execute(insert(enclosures).values(workspace=entry.id, piece=piece))
            part.unlink()


@contextmanager
def _enclosed(backup: Database, file: Path, workspace: str) -> Iterator[Database]:
    if workspace == DEFAULT_WORKSPACE:
        yield backup
        return
    part = file.with_name("enclosed.db")
    pieces = select(enclosures.c.piece).where(enclosures.c.workspace == workspace).order_by(enclosures.c.number)
    with part.open("wb") as unpacked, backup.read() as connection:
        unpacked.writelines(connection.scalars(pieces.execution_options(yield_per=1)))
    with _opened(part, f"The workspace {workspace} in that file") as source:
        yield source


@contextmanager
def _opened(working_copy: Path, called: Path | str) -> Iterator[Database]:
    with closing(Database(working_copy)) as backup:
        if not _is_sound(backup):
            raise InvalidInputError(f"{called} is not a backup made by `grounded backup`, or it is damaged.")
        migrate(backup)
        yield backup


def _is_sound(backup: Database) -> bool:
    try:
        with backup.read() as connection:
            undamaged = connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
            return undamaged and inspect(connection).has_table(audit_events.name)
    except UnavailableError:
        return False


def _write_one(directory: Directory, entry: WorkspaceEntry, file: Path) -> None:
    """It is the copy's `default`, under its own name."""
    with directory.records.database(entry.record) as source:
        _write_copy(source, file, WORKSPACE_TABLES)
    with closing(Database(file)) as copy:
        WorkspaceStore(copy).put(DEFAULT_ENTRY.model_copy(update={"name": entry.name}))


def _write_copy(source: Database, file: Path, tables: Sequence[Table]) -> None:
    with closing(Database(file)) as copy:
        migrate(copy)
        _copy(source, copy, tables)


def _copy(source: Database, target: Database, tables: Sequence[Table]) -> None:
    with source.read() as reading, target.write() as writing:
        _require_empty(writing, tables)
        for table in tables:
            # Between two SQLite files, values go as they are stored: decoding each would take most of the time.
            untyped = TableClause(table.name, *map(ColumnClause, table.c.keys()))
            copied = untyped if source.is_sqlite and target.is_sqlite else table
            rows = reading.execute(select(copied).execution_options(yield_per=ROWS_AT_A_TIME)).mappings()
            for batch in rows.partitions():
                writing.execute(insert(copied), [dict(row) for row in batch])
            if not target.is_sqlite:
                _advance_sequence(writing, table)


def _require_empty(connection: Connection, tables: Sequence[Table]) -> None:
    if any(connection.scalar(select(literal(1)).select_from(table).limit(1)) for table in tables):
        raise ConflictError(NOT_EMPTY)


def _advance_sequence(connection: Connection, table: Table) -> None:
    """PostgreSQL does not notice numbers that were inserted explicitly, and would hand them out again."""
    if (column := table.autoincrement_column) is not None:
        connection.execute(select(func.setval(func.pg_get_serial_sequence(table.name, column.name), func.max(column))))
