"""Chroma and Ollama behind a gateway that wants a password, and fails."""

import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer

import anyio
import pytest

from grounded.app.wiring import open_workspace
from grounded.platform.http.addresses import may_use_proxy
from tests.support.services import free_port
from tests.support.settings import settings_in


class BadGateway(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.credentials.add(self.headers["Authorization"])
        self.send_error(502)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def gateway():
    with HTTPServer(("127.0.0.1", 0), BadGateway) as server:
        server.credentials = set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("written", ["qz%40p%2Fss%23", "qz@p/ss#"])
@pytest.mark.parametrize(("setting", "dependency"), [("chroma_url", "vector_index"), ("ollama_url", "ollama")])
def test_a_password_is_sent_past_any_proxy_and_never_shown(
    gateway, setting, dependency, written, models, tmp_path, monkeypatch, caplog
):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "")
    caplog.set_level("DEBUG")
    for port in (free_port(), gateway.server_port):
        settings = settings_in(tmp_path).model_copy(update={setting: f"http://ann:{written}@127.0.0.1:{port}"})
        with open_workspace(settings, models=models) as workspace:
            health = anyio.run(workspace.checkup.health).dependencies[dependency]
        assert health.status == "down"
        assert "qz" not in health.detail + caplog.text
    assert gateway.credentials == {"Basic " + b64encode(b"ann:qz@p/ss#").decode()}


def test_only_loopback_is_kept_from_a_proxy():
    assert not any(map(may_use_proxy, ["http://localhost:8000", "https://[::1]/", "http://127.0.0.2"]))
    assert may_use_proxy("https://chroma.invalid")
