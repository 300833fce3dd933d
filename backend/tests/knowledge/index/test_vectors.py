"""One contract for the scan, the embedded Chroma and a Chroma server."""

import os
import shutil
import socket
import subprocess
import sys
import uuid

import numpy as np
import pytest

from grounded.core.errors import UnavailableError
from grounded.knowledge.index import chroma
from grounded.knowledge.index.scan import ScanIndex
from grounded.knowledge.index.types import Entry
from grounded.knowledge.index.vectors import open_vectors
from grounded.knowledge.types import Audience
from tests.support.services import free_port


def unit_vectors(count):
    vectors = np.random.default_rng(7).normal(size=(count, 16)).astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


VECTORS = unit_vectors(120)
ENTRIES = [Entry(f"k{number:03}", [], vector, public=number % 3 > 0) for number, vector in enumerate(VECTORS)]


@pytest.fixture(params=["scan", "embedded", "server"])
def index(request, tmp_path):
    url = request.getfixturevalue("chroma_url") if request.param == "server" else None
    folder = tmp_path / "chroma" if request.param == "embedded" else None
    with open_vectors(f"test-{uuid.uuid4().hex}", url=url, folder=folder) as index:
        yield index


@pytest.mark.parametrize("audience", Audience)
def test_the_nearest_are_those_of_the_exact_order(index, audience):
    index.upsert(ENTRIES)
    visible = [entry for entry in ENTRIES if entry.public or audience is Audience.TEAM]
    exact = sorted(visible, key=lambda entry: -(entry.vector @ VECTORS[0]))
    assert index.nearest(VECTORS[0], 10, audience) == [entry.key for entry in exact[:10]]


def test_contents_follow_every_change_across_batches(index, monkeypatch):
    monkeypatch.setattr(chroma, "BATCH", 7)
    monkeypatch.setattr(chroma, "KEYS_A_PAGE", 7)
    index.upsert(ENTRIES[:30])
    index.remove([])
    index.remove(["k001", "absent"])
    index.upsert([Entry("k000", [], VECTORS[0], public=True), Entry("k002", [], VECTORS[2], public=False)])

    assert index.contents() == {"k000": True, "k002": False} | {entry.key: entry.public for entry in ENTRIES[3:30]}
    assert index.nearest(VECTORS[2], 1, Audience.TEAM) == ["k002"]
    assert "k002" not in index.nearest(VECTORS[2], 30, Audience.CUSTOMERS)


def test_a_cleared_index_is_empty_and_usable(index):
    index.upsert(ENTRIES[:5])
    index.clear()
    assert (index.contents(), index.nearest(VECTORS[0], 3, Audience.TEAM)) == ({}, [])
    index.upsert(ENTRIES[:1])
    assert index.nearest(VECTORS[0], 3, Audience.TEAM) == ["k000"]


def test_only_one_opener_gets_the_embedded_chroma(tmp_path):
    def opened():
        return open_vectors("test", url=None, folder=tmp_path / "chroma")

    with opened() as first, opened() as second:
        assert (type(first), type(second)) == (chroma.EmbeddedChroma, ScanIndex)
    with opened() as later:
        assert type(later) is chroma.EmbeddedChroma


@pytest.fixture(scope="module")
def saved_graph(tmp_path_factory):
    """Chroma saves a graph only after a thousand rows."""
    folder = tmp_path_factory.mktemp("saved") / "chroma"
    with open_vectors("test", url=None, folder=folder) as index:
        index.upsert([Entry(f"k{n}", [], vector, public=True) for n, vector in enumerate(unit_vectors(1_200))])
    return folder


DAMAGE = {
    "cut in half": lambda held: held[: len(held) // 2],
    "last byte lost": lambda held: held[:-1],
    "one page zeroed": lambda held: held[:4096] + bytes(4096) + held[8192:],
    "all zeroed": lambda held: bytes(len(held)),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["data_level0.bin", "link_lists.bin"])
def test_a_damaged_file_of_the_graph_is_noticed_before_chroma_reads_it(saved_graph, tmp_path, name, damage):
    folder = shutil.copytree(saved_graph, tmp_path / "chroma")
    file = max(folder.rglob(name), key=lambda file: file.stat().st_size)
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    with (
        open_vectors("test", url=None, folder=folder) as index,
        pytest.raises(chroma.DamagedIndexError, match="vectors or links are lost"),
    ):
        index.contents()


def test_a_graph_whose_keys_are_lost_is_noticed(saved_graph, tmp_path):
    folder = shutil.copytree(saved_graph, tmp_path / "chroma")
    next(folder.rglob("index_metadata.pickle")).unlink()
    with open_vectors("test", url=None, folder=folder) as index, pytest.raises(chroma.DamagedIndexError):
        index.contents()


def test_no_stray_memory_of_the_process_is_left_in_chromas_files(tmp_path):
    """Told to, glibc fills the memory that it hands out, here with the letter U."""
    program = """if True:
        import pathlib, sys
        from tests.knowledge.index.test_vectors import Entry, open_vectors, unit_vectors
        with open_vectors("test", url=None, folder=pathlib.Path(sys.argv[1])) as index:
            index.upsert([Entry(f"k{n}", [], vector, public=n > 0) for n, vector in enumerate(unit_vectors(1_200))])
    """
    marking = {"MALLOC_PERTURB_": str(ord("U") ^ 0xFF), "PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", program, tmp_path / "chroma"], env=os.environ | marking, check=True)

    assert [file.name for file in tmp_path.rglob("*.*") if b"U" * 16 in file.read_bytes()] == []
    with open_vectors("test", url=None, folder=tmp_path / "chroma") as index:
        for number in (0, 1_199):
            assert index.nearest(unit_vectors(1_200)[number], 1, Audience.TEAM) == [f"k{number}"]


def test_a_graph_is_whole_after_any_changes(tmp_path):
    random, vectors, held = np.random.default_rng(7), unit_vectors(3_000), {}
    for _ in range(5):
        with open_vectors("test", url=None, folder=tmp_path / "chroma") as index:
            assert index.contents() == held
            removed, added = (random.choice(len(vectors), 900, replace=False) for _ in range(2))
            keys = {f"k{n}" for n in removed}
            entries = [Entry(f"k{n}", [], random.choice(vectors), public=random.random() > 0.2) for n in added]
            index.remove(keys)
            index.upsert(entries)
            held = {key: held[key] for key in held.keys() - keys} | {entry.key: entry.public for entry in entries}
    assert any(tmp_path.rglob("index_metadata.pickle")), "Chroma never saved the graph"


def test_a_server_that_is_down_is_an_error_and_not_an_empty_result():
    with (
        open_vectors("test", url=f"http://127.0.0.1:{free_port()}", folder=None) as index,
        pytest.raises(UnavailableError, match="The Chroma server cannot be used"),
    ):
        index.nearest(VECTORS[0], 3, Audience.TEAM)


@pytest.mark.parametrize(("rest", "second_cause"), [(3_600, "it has just timed out"), (0, "timed out")])
def test_a_silent_server_is_not_waited_for_again_until_it_has_rested(monkeypatch, rest, second_cause):
    monkeypatch.setattr(chroma, "SERVER_TIMEOUT_SECONDS", 0.05)
    monkeypatch.setattr(chroma, "SERVER_REST_SECONDS", rest)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        open_vectors("test", url=f"http://127.0.0.1:{silent.getsockname()[1]}", folder=None) as index,
    ):
        for cause in ("timed out", second_cause):
            with pytest.raises(UnavailableError, match=f"cannot be used: {cause}"):
                index.nearest(VECTORS[0], 3, Audience.TEAM)


def test_the_servers_client_is_given_the_timeout_that_it_lacks(chroma_url):
    with open_vectors("test-timeout", url=chroma_url, folder=None) as index:
        index.contents()
        assert index._api._session.timeout.read == chroma.SERVER_TIMEOUT_SECONDS


def test_chroma_ignores_an_env_file_in_the_working_directory(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("CHROMA_API_IMPL=not.a.module\n")
    monkeypatch.chdir(tmp_path)
    with open_vectors("test", url=None, folder=tmp_path / "chroma") as index:
        assert index.contents() == {}
