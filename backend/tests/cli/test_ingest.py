import json
import signal
import subprocess

import pytest

from tests.support.library import write
from tests.support.server import GROUNDED, Server
from tests.support.settings import settings_in

REFUNDS = "# Refunds\n\nA refund takes 14 days to reach your card."
LOGIN = "# Signing in\n\nSign in with a security key."


@pytest.fixture
def model_free(tmp_path):
    return settings_in(tmp_path / "data", embedding_model="none")


def statuses(report):
    return {file["filename"]: file["status"] for file in json.loads(report)["files"]}


def test_files_and_folders_are_reported_and_a_failure_sets_the_exit_code(model_free, command, tmp_path):
    folder = write(tmp_path / "docs", {"billing/a.md": REFUNDS, "old.doc": b"x"})
    write(tmp_path, {"b.md": LOGIN})
    done = command(model_free, "ingest", folder, tmp_path / "b.md", tmp_path / "gone", "--json")
    expected = {"billing/a.md": "added", "old.doc": "failed", "b.md": "added", str(tmp_path / "gone"): "failed"}
    assert (done.returncode, statuses(done.stdout)) == (1, expected)

    done = command(model_free, "ingest", folder, "--remove")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "2 removed")


def test_watch_reports_each_change_until_it_is_interrupted(model_free, tmp_path):
    folder = write(tmp_path / "docs", {"a.md": REFUNDS})
    command = [*GROUNDED, "ingest", str(folder), "--watch", "--json"]
    with subprocess.Popen(command, env=model_free.environment(), cwd=tmp_path, stdout=subprocess.PIPE) as watcher:
        try:
            assert statuses(watcher.stdout.readline()) == {"a.md": "added"}
            write(tmp_path, {"b.md": LOGIN}).joinpath("b.md").rename(folder / "b.md")
            assert statuses(watcher.stdout.readline()) == {"b.md": "added"}
            watcher.send_signal(signal.SIGINT)
            assert watcher.wait(60) == 0
        finally:
            watcher.kill()


def test_a_server_never_cites_what_the_command_line_has_removed(settings, command, tmp_path):
    folder = write(tmp_path / "docs", {"login.md": LOGIN, "refunds.md": REFUNDS})

    def verdict():
        question = {"question": "How long does a refund take?", "quote_only": True}
        return server.client.post("/api/ask", json=question).json()["verdict"]

    command(settings, "ingest", folder)
    with Server(settings) as server:
        assert verdict() == "ANSWERED"
        (folder / "refunds.md").unlink()
        command(settings, "ingest", folder)
        assert verdict() == "REFUSED"
        hits = server.client.post("/api/search", json={"query": "refund"}).json()["results"]
        assert [hit["filename"] for hit in hits] == ["login.md"]
        server.stop()
        server.start()
        assert verdict() == "REFUSED"
        command(settings, "ingest", write(folder, {"refunds.md": REFUNDS}))
        assert verdict() == "ANSWERED"
