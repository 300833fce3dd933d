"""While a dependency is away, a covered question is never refused; afterwards the same server answers again."""

import resource
import signal
from contextlib import contextmanager

import pytest
from pydantic import SecretStr

from tests.support.ollama import Ollama
from tests.support.server import Server
from tests.support.services import Chroma, Postgres, wait_until
from tests.support.settings import settings_in
from tests.support.traffic import COVERED, REFUNDS, ask, upload

pytestmark = pytest.mark.slow

RETURNS = {"returns.md": "# Within how many days can shoes be returned?\n\nShoes can be returned within thirty days."}


def answering(server):
    assert upload(server.client, {"refunds.md": REFUNDS}).is_success
    assert ask(server.client).json()["verdict"] == "ANSWERED"
    return server.client


def assert_honest(client):
    """Returns the verdict, or the code of the error, that the covered question got."""
    reads = client.get("/openapi.json").json()["paths"]
    replies = [
        asked := ask(client),
        client.post("/api/chat", json={"question": COVERED, "quote_only": True}),
        searched := client.post("/api/search", json={"query": COVERED}),
        client.post("/api/conversations", json={}),
        upload(client, RETURNS),
        upload(client, {"large.txt": "\0" * 2_000_000}),
        *(client.get(path) for path, methods in reads.items() if "get" in methods and "{" not in path),
    ]
    for reply in replies:
        assert reply.is_success or reply.status_code == 503, (reply.request.url, reply.text)
        assert reply.is_success or (reply.json()["error"]["message"] and reply.headers["Retry-After"])
    assert '"REFUSED"' not in replies[0].text + replies[1].text
    assert not searched.is_success or searched.json()["results"]
    return asked.json()["verdict"] if asked.is_success else asked.json()["error"]["code"]


def assert_recovered(client):
    wait_until(lambda: ask(client).json().get("verdict") == "ANSWERED", "an answer", seconds=60)
    assert upload(client, RETURNS).json()["files"][0]["status"] in ("added", "updated", "unchanged")
    assert ask(client, "Within how many days can shoes be returned?").json()["verdict"] == "ANSWERED"
    assert client.get("/api/audit/verify").json()["intact"]


def test_without_postgresql(tmp_path):
    with Postgres() as postgres, Server(settings_in(tmp_path, database_url=SecretStr(postgres.url))) as server:
        client = answering(server)
        with postgres.stopped():
            assert assert_honest(client) == "unavailable"
            assert client.get("/health").json()["status"] == "degraded"
        assert_recovered(client)


def test_without_the_chroma_server_and_after_it_lost_its_data(tmp_path):
    with Chroma() as chroma, Server(settings_in(tmp_path, chroma_url=chroma.url)) as server:
        client = answering(server)
        with chroma.stopped():
            assert assert_honest(client) == "CANNOT_CONCLUDE"
            assert client.get("/health").json()["dependencies"]["vector_index"]["status"] == "down"
        assert_recovered(client)

        chroma.stop(signal.SIGKILL)
        (chroma.folder / "data").rename(chroma.folder / "lost")
        assert client.get("/health").json()["dependencies"]["vector_index"]["status"] == "down"
        chroma.start()
        assert_recovered(client)
        assert {check["name"]: check["hits"] for check in ask(client).json()["checked"]}["vectors"] > 0


def test_without_ollama(tmp_path):
    with Ollama() as ollama, Server(settings_in(tmp_path, ollama_url=ollama.url)) as server:
        client = answering(server)
        with ollama.stopped():
            answer = ask(client, quote_only=False).json()
            assert "five business days" in answer["answer"]
            assert answer["wording"]["by"] == "quote"
            assert "Ollama" in answer["wording"]["notice"]

        def model_was_heard():
            wording = ask(client, quote_only=False).json()["wording"]
            return wording["by"] != "quote" or wording["dropped"]

        wait_until(model_was_heard, "the model's wording")


@contextmanager
def disk_full(server):
    """Every write to a file fails, as on a full disk. Unlike a small file system, this needs no privileges."""
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)


def test_with_the_disk_full(tmp_path):
    with Server(settings_in(tmp_path)) as server:
        client = answering(server)
        with disk_full(server):
            assert assert_honest(client) == "CANNOT_CONCLUDE"
            assert client.get("/health").json()["dependencies"]["database"]["status"] == "down"
        assert_recovered(client)
