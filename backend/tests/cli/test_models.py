import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from grounded.core.resources import SAMPLE_DOCS
from grounded.platform.ollama.chat import STAND_IN
from tests.support.server import grounded


@pytest.fixture
def hub_requests(monkeypatch):
    """Puts a hub that has nothing in the place of Hugging Face, and lists what it is asked for."""
    paths = []

    class EmptyHub(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET  # noqa: N815

    with HTTPServer(("127.0.0.1", 0), EmptyHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        yield paths
        hub.shutdown()


def test_fetch_names_each_model_and_says_that_ollama_is_not_running(settings, command):
    fetched = command(settings, "models", "fetch")

    assert fetched.returncode == 0, fetched.stderr
    assert f"embedder: {settings.embedding_model} on ONNX Runtime (int8)" in fetched.stdout
    assert f"entailment: {settings.entailment_model} on ONNX Runtime (int8)" in fetched.stdout
    assert "No chat model was fetched, so answers will be quoted. Ollama is not running" in fetched.stdout


@pytest.mark.slow
@pytest.mark.parametrize("onnx", [True, False])
def test_after_a_fetch_the_hub_is_never_asked(settings, ollama_url, onnx, request):
    settings = settings.model_copy(update={"onnx": onnx, "ollama_url": ollama_url, "ollama_model": STAND_IN})
    assert f"{STAND_IN} words the answers." in grounded(settings, "models", "fetch").stdout
    hub_requests = request.getfixturevalue("hub_requests")

    assert grounded(settings, "ingest", SAMPLE_DOCS / "trace-headers.md").returncode == 0
    assert grounded(settings, "ask", "What does the sentry-trace header do?").returncode == 0
    assert hub_requests == []


@pytest.mark.slow
def test_a_model_that_the_hub_lacks_fails_the_fetch(settings, hub_requests, tmp_path):
    settings = settings.model_copy(update={"embedding_model": "nobody/nothing", "cache_dir": tmp_path})

    fetched = grounded(settings, "models", "fetch")

    assert fetched.returncode == 2
    assert "The model nobody/nothing cannot be loaded" in fetched.stderr
    assert any("nobody/nothing" in path for path in hub_requests)
