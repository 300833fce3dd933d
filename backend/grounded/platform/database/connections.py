"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from grounded.core.errors import InvalidInputError, UnavailableError
from grounded.core.health import Dependency

LOCK_WAIT_SECONDS = 30
CONNECT_SECONDS = 5
WRITER_LOCK_ID = 0x67726F756E646564


class Database:
    def __init__(self, location: Path | str) -> None:
        """Takes the path of a SQLite file, or a database URL."""
        url = URL.create("sqlite", database=str(location)) if isinstance(location, Path) else _parse(location)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(url) if self.is_sqlite else _postgres_engine(url)
        # SQLite makes waiting writers poll, which starves some; within a process they queue here instead.
        self._writer = threading.Lock()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view of the record."""
        with self._connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that is the only writer across all processes, so rows are numbered in the order of commits."""
        with self._writer, self._connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(select(func.pg_advisory_xact_lock(WRITER_LOCK_ID)))
            yield connection
            connection.commit()

    def health(self) -> Dependency:
        try:
            with self.read() as connection:
                connection.execute(select(1))
        except UnavailableError as error:
            return Dependency(status="down", detail=str(error))
        return Dependency(status="ok", detail="SQLite" if self.is_sqlite else "PostgreSQL")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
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


def _sqlite_engine(url: URL) -> Engine:
    # The driver's own transactions begin late and never as IMMEDIATE, so they are off and `Database` begins them.
    options = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}
    engine = create_engine(url, connect_args=options, max_overflow=-1, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres_engine(url: URL) -> Engine:
    return create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={"connect_timeout": CONNECT_SECONDS},
        pool_pre_ping=True,
        hide_parameters=True,
    )
