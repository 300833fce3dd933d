"""Real servers for tests, each on a free loopback port: PostgreSQL, Chroma and nginx. `mail.py` has more."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import httpx
import psycopg
import pytest

from grounded.evaluation.bench.server import free_port

START_SECONDS = 180
# Making a client loads the certificates, which costs more than many probes.
_PROBE = httpx.Client(trust_env=False, headers={"Connection": "close"})


def wait_until(condition, what, seconds=START_SECONDS):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"Gave up waiting for {what}.")
        time.sleep(0.1)
    return result


def answers(url):
    try:
        return _PROBE.get(url).is_success
    except httpx.TransportError:
        return False


def program(name):
    """Looks beside this Python, on the PATH, and where Debian keeps servers."""
    debian = ["/usr/sbin", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)]
    folders = [Path(sys.executable).parent, *debian, os.environ["PATH"]]
    found = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    return found or pytest.fail(f"These tests need `{name}`, which ./run-tests.sh installs.")


class Service:
    """A server that a test may stop and start again, on the same port and the same data."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # Not pytest's temporary folder, which the other user that PostgreSQL may run as cannot enter.
        self.folder = Path(tempfile.mkdtemp(prefix="grounded-test-"))
        self.log = self.folder / "server.log"
        self.process = None
        self.process_options = {"cwd": self.folder}

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def command(self):
        raise NotImplementedError

    def is_ready(self):
        raise NotImplementedError

    def start(self):
        with self.log.open("ab") as log:
            command = list(map(str, self.command()))
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.process_options)
        wait_until(lambda: self.process.poll() is not None or self.is_ready(), command[0])
        assert self.process.poll() is None, self.log.read_text()

    def stop(self, how=None):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how or self.stop_signal)
            try:
                self.process.wait(30)
            except subprocess.TimeoutExpired:
                self.process.kill()
                self.process.wait()

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()


class Postgres(Service):
    # SIGTERM would wait for every client to leave.
    stop_signal = signal.SIGINT

    def __init__(self):
        super().__init__()
        self.url = f"postgresql://grounded@127.0.0.1:{self.port}/postgres"
        self._programs = Path(program("initdb")).resolve().parent
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.process_options["user"] = "nobody"
        options = ["--username=grounded", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(
            [self._programs / "initdb", *options, "data"], check=True, stdout=subprocess.DEVNULL, **self.process_options
        )

    def command(self):
        return [self._programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", "", "-F"]

    def is_ready(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        """The URL of an empty database."""
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name


class Chroma(Service):
    def command(self):
        return [program("chroma"), "run", "--path", "data", "--host", "127.0.0.1", "--port", self.port]

    def is_ready(self):
        return answers(f"{self.url}/api/v2/heartbeat")


class Nginx(Service):
    """A reverse proxy with nginx's default settings, buffering included."""

    def __init__(self, upstream_url):
        super().__init__()
        self.folder.chmod(0o755)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary_paths = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        server = f"server {{ listen 127.0.0.1:{self.port}; location / {{ proxy_pass {upstream_url}; }} }}"
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {temporary_paths} {server} }}"
        )

    def command(self):
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture(scope="session")
def chroma_url():
    with Chroma() as server:
        yield server.url
