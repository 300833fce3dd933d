"""Connections and transactions, alike on SQLite and PostgreSQL."""

import copy
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select, text
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.schema import CreateSchema, DropSchema

from grounded.core.errors import InvalidInputError, UnavailableError
from grounded.core.health import Dependency
from grounded.platform.database.packed import unpack
from grounded.platform.http.origins import is_loopback

LOCK_WAIT_SECONDS = 30
CONNECT_SECONDS = 5
SCRUB_SECONDS = 600
# After this long, PostgreSQL drops a writer that has frozen while it holds the lock.
IDLE_WRITER_SECONDS = 300
LEAST_FREE_BYTES = 1024 * 1024
WRITER_LOCK_ID = 0x67726F756E646564


class _OpenWrite(threading.local):
    connection: Connection | None = None


class Database:
    def __init__(self, location: Path | str) -> None:
        """Takes the path of a SQLite file, or a database URL."""
        url = URL.create("sqlite", database=str(location)) if isinstance(location, Path) else _parse(location)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._file = Path(url.database or "").resolve() if self.is_sqlite else None
        if self._file:
            _require_writable(self._file)
        self.engine = _sqlite_engine(url) if self.is_sqlite else _postgres_engine(url)
        # SQLite makes waiting writers poll, which starves some; within a process they queue here instead.
        self._writer = threading.Lock()
        self._writing = _OpenWrite()
        self._schema: str | None = None
        self.commits = 0
        """Rises with each write of this process."""

    def in_schema(self, name: str) -> Self:
        """A record of its own in this PostgreSQL database. It shares the connections, and sees no table outside."""
        inner = copy.copy(self)
        inner._writer, inner._writing, inner._schema = threading.Lock(), _OpenWrite(), name
        return inner

    def create_schema(self) -> None:
        if self._schema:
            with self.write() as connection:
                connection.execute(CreateSchema(self._schema, if_not_exists=True))

    def drop_schema(self) -> None:
        if self._schema:
            with self.write() as connection:
                connection.execute(DropSchema(self._schema, cascade=True, if_exists=True))

    @property
    def address(self) -> str:
        """Tells this database from any other of its name, whoever signs in to it and on whichever machine."""
        if self._file:
            return f"{socket.gethostname()}{self._file}"
        _, options = self.engine.dialect.create_connect_args(self.engine.url)
        host = options.get("host", "/")
        machine = socket.gethostname() if host.startswith("/") or is_loopback(host) else host
        return f"{machine.lower()}:{options.get('port', 5432)}/{options.get('dbname', options.get('user'))}"

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view of the record. Inside a write, it sees what that has written."""
        if self._writing.connection:
            with _translated_errors():
                yield self._writing.connection
            return
        with _translated_errors(), self.engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
                self._configure(connection)
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that is the only writer across all processes, so rows are numbered in the order of commits.

        A write inside another of the same thread is a part of that one, and commits only when it does.
        """
        if self._writing.connection:
            with _translated_errors(), self._writing.connection.begin_nested():
                yield self._writing.connection
            return
        with self._turn_to_write(), _translated_errors(), self.engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                self._configure(connection, idle_in_transaction_session_timeout=f"{IDLE_WRITER_SECONDS}s")
                lock_id = WRITER_LOCK_ID + zlib.crc32((self._schema or "").encode())
                connection.execute(select(func.pg_advisory_xact_lock(lock_id)))
            self._writing.connection = connection
            try:
                yield connection
            finally:
                self._writing.connection = None
            connection.commit()
            self.commits += 1

    def health(self) -> Dependency:
        """Every question writes, so this does too."""
        try:
            with self.write() as connection:
                connection.execute(text("UPDATE alembic_version SET version_num = version_num"))
        except UnavailableError as error:
            return Dependency(status="down", detail=str(error))
        # So small a write may still fit in the journal where a question would not.
        if self._file and shutil.disk_usage(self._file.parent).free < LEAST_FREE_BYTES:
            return Dependency(status="down", detail=f"The disk that holds {self._file.parent} is full.")
        return Dependency(status="ok", detail="SQLite" if self.is_sqlite else "PostgreSQL")

    def scrub(self) -> None:
        """Removes what deleted rows left in a SQLite file and its journal. Writers go on meanwhile."""
        command = [sys.executable, "-P", "-m", "grounded.platform.database.scrub", self._file, LOCK_WAIT_SECONDS]
        try:
            ended = subprocess.run(
                list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, timeout=SCRUB_SECONDS
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise UnavailableError("the process that removes them did not start, or did not end") from error
        if ended.returncode:
            raise UnavailableError(ended.stderr.decode(errors="replace").strip().rpartition("\n")[2])

    def close(self) -> None:
        if self._schema is None:
            self.engine.dispose()

    def _configure(self, connection: Connection, **options: str) -> None:
        """Set for one transaction, since a connection pooler passes on no setting of a session."""
        options["lock_timeout"] = f"{LOCK_WAIT_SECONDS}s"
        if self._schema:
            options["search_path"] = self._schema
        connection.execute(select(*(func.set_config(name, value, True) for name, value in options.items())))

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        if not self._writer.acquire(timeout=LOCK_WAIT_SECONDS):
            raise UnavailableError(f"The database cannot be used: it has been locked for {LOCK_WAIT_SECONDS} seconds.")
        try:
            yield
        finally:
            self._writer.release()


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise
    except (DataError, OverflowError, UnicodeEncodeError) as error:
        raise InvalidInputError("A value cannot be stored: it is out of range, or holds a NUL.") from error
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise UnavailableError(f"The database cannot be used: {cause}") from error
    except PoolTimeoutError as error:
        raise UnavailableError("The database has no free connection. Try again shortly.") from error


def _parse(location: str) -> URL:
    try:
        url = make_url(location)
    except (ArgumentError, ValueError) as error:
        raise InvalidInputError("The database URL should look like postgresql://user:password@host/name.") from error
    if url.get_backend_name() not in ("sqlite", "postgres", "postgresql"):
        raise InvalidInputError(f"The database must be PostgreSQL or SQLite, not {url.get_backend_name()}.")
    return url


def _require_writable(file: Path) -> None:
    """SQLite would say only that it is unable to open a file, and not which or why."""
    for path in (file.parent, file):
        if os.access(path, os.F_OK) and not os.access(path, os.W_OK):
            raise UnavailableError(f"The database cannot be used: {path} is read-only, or belongs to another user.")


def _sqlite_engine(url: URL) -> Engine:
    # The driver's own transactions begin late and never as IMMEDIATE, so they are off and `Database` begins them.
    options = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}
    engine = create_engine(url, connect_args=options, max_overflow=-1, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # Only a new file takes it. A page of the usual size would hold one packed answer, and waste the rest.
        connection.execute("PRAGMA page_size = 8192")
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")
        connection.create_function("unpack", 1, unpack, deterministic=True)

    @event.listens_for(engine, "reset")
    def drop_cache(connection: sqlite3.Connection, _: object, __: object) -> None:
        """Each idle connection of each workspace would keep 2 MB of pages, which the system caches anyway."""
        connection.execute("PRAGMA shrink_memory")

    return engine


def _postgres_engine(url: URL) -> Engine:
    from grounded.platform.database.postgres import ImpatientConnection

    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={"connect_timeout": CONNECT_SECONDS},
        pool_pre_ping=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "do_connect")
    def connect(_: object, __: object, arguments: list[Any], options: dict[str, Any]) -> ImpatientConnection:
        return ImpatientConnection.connect(*arguments, **options)

    return engine
