"""Backup and restore.

A backup is a SQLite database with the record's own schema, whichever database it came from. So it carries its schema's
revision, and a later release restores it by migrating a copy first.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock
from sqlalchemy import Connection, Table, func, insert, inspect, literal, select

from grounded.app.tables import metadata
from grounded.audit.store import audit_events
from grounded.core.errors import ConflictError, InvalidInputError, UnavailableError
from grounded.platform.database.connections import Database
from grounded.platform.database.migrate import migrate

ROWS_AT_A_TIME = 200
SCRATCH_PREFIX = ".grounded-"
NOT_EMPTY = (
    "The record is not empty, and restoring never overwrites. "
    "Set GROUNDED_DATA_DIR to a new folder, or GROUNDED_DATABASE_URL to a new database."
)


def back_up(record: Database, file: Path, data_dir: Path) -> None:
    """Copies the record as it stands at one moment. The file appears whole or not at all."""
    if file.exists():
        raise ConflictError(f"{file} exists already. Name a new file.")
    with _scratch_file(file.parent, data_dir, f"{file} cannot be written") as unfinished:
        with closing(Database(unfinished)) as copy:
            migrate(copy)
            _copy(record, copy)
        # It holds customers' questions and password hashes.
        unfinished.chmod(0o600)
        unfinished.replace(file)


def restore(file: Path, record: Database, data_dir: Path) -> None:
    """Fills an empty record, in one transaction."""
    with _scratch_file(data_dir, data_dir, f"{file} cannot be restored") as working_copy:
        shutil.copyfile(file, working_copy)
        with closing(Database(working_copy)) as backup:
            if not _is_sound(backup):
                raise InvalidInputError(f"{file} is not a backup made by `grounded backup`, or it is damaged.")
            migrate(backup)
            _copy(backup, record)


def clear_unfinished_copies(data_dir: Path) -> None:
    """Removes what a killed backup or restore left: a hidden copy of the record, which erasure would not reach."""
    for name in {path.stem for path in data_dir.glob(f"{SCRATCH_PREFIX}*") if path.suffix != ".lock"}:
        # One that is still running holds its lock, and one that cannot be removed now is tried at the next start.
        with suppress(OSError), _claimed(data_dir, name):
            pass


@contextmanager
def _scratch_file(folder: Path, data_dir: Path, failure: str) -> Iterator[Path]:
    name = SCRATCH_PREFIX + uuid4().hex
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _claimed(data_dir, name) as note:
            note.write_bytes(os.fsencode(folder.resolve()))
            (folder / name).mkdir(mode=0o700)
            yield folder / name / "record.db"
    except OSError as error:
        raise InvalidInputError(f"{failure}: {error.strerror}.") from error


@contextmanager
def _claimed(data_dir: Path, name: str) -> Iterator[Path]:
    """Yields the note that says where the scratch folder of this name lies, and removes both afterwards."""
    note, lock = data_dir / f"{name}.note", data_dir / f"{name}.lock"
    with FileLock(lock, blocking=False):
        try:
            yield note
        finally:
            # Release 0.1.0 left no notes.
            folder = Path(os.fsdecode(note.read_bytes())) if note.exists() else data_dir
            with suppress(FileNotFoundError):
                shutil.rmtree(folder / name)
            note.unlink(missing_ok=True)
            # Windows keeps an open file, and the library removes it there.
            with suppress(OSError):
                lock.unlink()


def _is_sound(backup: Database) -> bool:
    try:
        with backup.read() as connection:
            undamaged = connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
            return undamaged and inspect(connection).has_table(audit_events.name)
    except UnavailableError:
        return False


def _copy(source: Database, target: Database) -> None:
    with source.read() as reading, target.write() as writing:
        if any(writing.scalar(select(literal(1)).select_from(table).limit(1)) for table in metadata.sorted_tables):
            raise ConflictError(NOT_EMPTY)
        for table in metadata.sorted_tables:
            rows = reading.execute(select(table).execution_options(yield_per=ROWS_AT_A_TIME)).mappings()
            for batch in rows.partitions():
                writing.execute(insert(table), [dict(row) for row in batch])
            if not target.is_sqlite:
                _advance_sequence(writing, table)


def _advance_sequence(connection: Connection, table: Table) -> None:
    """PostgreSQL does not notice numbers that were inserted explicitly, and would hand them out again."""
    if (column := table.autoincrement_column) is not None:
        connection.execute(select(func.setval(func.pg_get_serial_sequence(table.name, column.name), func.max(column))))
