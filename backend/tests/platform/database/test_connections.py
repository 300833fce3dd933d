import os
import resource
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import func, select, text

from grounded.core.errors import UnavailableError
from grounded.platform.database import connections
from grounded.platform.database import postgres as postgres_connection
from grounded.platform.database.connections import Database
from grounded.platform.database.migrate import migrate
from tests.support.server import GROUNDED
from tests.support.services import program
from tests.support.settings import settings_in
from tests.support.traffic import REFUNDS


@pytest.fixture
def peer(database, monkeypatch):
    """Another process's view of the same database, with little patience."""
    monkeypatch.setattr(connections, "LOCK_WAIT_SECONDS", 0.1)
    with closing(Database(database.engine.url.render_as_string())) as peer:
        yield peer


def test_a_writer_gives_up_on_a_lock_that_is_never_released(database, peer):
    def write(waiter):
        with waiter.write():
            pass

    with ThreadPoolExecutor(1) as another_thread, database.write():
        for waiter in (peer, database):
            with pytest.raises(UnavailableError, match="lock"):
                another_thread.submit(write, waiter).result()
        assert peer.health().status == "down"
    assert peer.health().status == database.health().status == "ok"


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_reader_gives_up_on_a_locked_table(database, peer):
    with database.write() as holder:
        holder.execute(text("LOCK TABLE audit_events"))
        with pytest.raises(UnavailableError, match="lock timeout"), peer.read() as connection:
            connection.execute(text("SELECT 1 FROM audit_events"))


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_a_frozen_server_is_given_up_and_the_next_connection_works(database, monkeypatch):
    def query_while_frozen():
        with database.read() as connection, monkeypatch.context() as patch:
            backend = connection.scalar(select(func.pg_backend_pid()))
            patch.setattr(postgres_connection, "SILENCE_SECONDS", 0.2)
            os.kill(backend, signal.SIGSTOP)
            try:
                connection.execute(select(1))
            finally:
                os.kill(backend, signal.SIGCONT)

    with pytest.raises(UnavailableError, match="silent"):
        query_while_frozen()
    assert database.health().status == "ok"


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_health_is_down_on_a_database_that_only_reads(database):
    url = database.engine.url.update_query_dict({"options": "-c default_transaction_read_only=on"})
    with closing(Database(url.render_as_string())) as replica:
        assert "read-only" in replica.health().detail


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_health_is_down_when_writes_fail_or_the_disk_is_all_but_full(database, monkeypatch, tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        unwritable = database.health()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (unwritable.status, database.health().status) == ("down", "ok")

    monkeypatch.setattr(connections, "LEAST_FREE_BYTES", shutil.disk_usage(tmp_path).total + 1)
    assert database.health().detail == f"The disk that holds {tmp_path} is full."


def test_an_address_tells_hosts_and_machines_apart_and_not_users(monkeypatch):
    def address(location):
        return Database(f"postgresql://{location}").address

    assert address("ann:x@one.invalid/grounded") == address("bob@ONE.invalid:5432/grounded")
    assert address("127.0.0.1/grounded") == address("localhost/grounded") == address("/grounded")
    others = ["one.invalid/grounded", "two.invalid/grounded", "one.invalid:5433/grounded", "localhost/grounded"]
    addresses = {*map(address, others), address("/grounded?host=three.invalid")}
    monkeypatch.setattr(connections.socket, "gethostname", lambda: "another-machine")
    assert len(addresses | {address("localhost/grounded")}) == 6


def test_a_read_only_data_directory_gives_one_line(database, tmp_path):
    folder = tmp_path / "data"
    folder.mkdir()
    url = None if database.is_sqlite else database.engine.url.render_as_string()
    with closing(Database(folder / "grounded.db")) as local:
        migrate(local)
    folder.chmod(0o500)
    (tmp_path / "refunds.md").write_text(REFUNDS)
    # Root may write anywhere, until it gives that up.
    as_a_user = [program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    environment = settings_in(folder, embedding_model="none", database_url=url).environment()
    command = [*as_a_user, *GROUNDED, "ingest", "refunds.md"]
    run = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    [line] = run.stderr.splitlines()
    assert (run.returncode, str(folder) in line) == (2, True), line
