"""A real `grounded serve`, in a process of its own."""

import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
import psutil

from grounded.domain.errors import UnavailableError
from grounded.evaluation.bench.rig import Rig

GROUNDED = (sys.executable, "-P", "-m", "grounded")
POLL_SECONDS = 0.02
PATIENCE_SECONDS = 900


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]", client: httpx.Client) -> None:
        self._process = process
        self._client = client
        self.peak_bytes = 0
        threading.Thread(target=self._watch_memory, daemon=True).start()

    def ask(self, question: str) -> Any:
        return self._post("/api/ask", json={"question": question, "quote_only": True})

    def search(self, query: str, top_k: int) -> Any:
        return self._post("/api/search", json={"query": query, "top_k": top_k, "rerank": False})["results"]

    def upload(self, filename: str, text: str) -> None:
        self._post("/api/upload", files={"file": (filename, text.encode())})

    def wait_until_ready(self) -> None:
        while self._dependencies() is None:
            time.sleep(POLL_SECONDS)

    def wait_for_models(self) -> None:
        while any(dependency["status"] == "loading" for dependency in self._dependencies().values()):
            time.sleep(10 * POLL_SECONDS)

    def _dependencies(self) -> Any:
        """None while the server is starting."""
        if self._process.poll() is not None:
            raise UnavailableError("The bench's server ended. `grounded doctor` may say why.")
        with suppress(httpx.ConnectError):
            return self._client.get("/health").raise_for_status().json()["dependencies"]
        return None

    def _post(self, path: str, **content: Any) -> Any:
        return self._client.post(path, **content).raise_for_status().json()

    def _watch_memory(self) -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self._process.pid)
            while self._process.returncode is None:
                self.peak_bytes = max(self.peak_bytes, process.memory_info().rss)
                time.sleep(POLL_SECONDS)


@contextmanager
def serving(rig: Rig, data_dir: Path) -> Iterator[Server]:
    """Yields once the server answers. It is given no Ollama, whose warming up would take the cores."""
    port = _free_port()
    environment = rig.environment(data_dir) | {"GROUNDED_OLLAMA_URL": f"http://127.0.0.1:{_free_port()}"}
    command = [*GROUNDED, "serve", "--port", str(port)]
    with (
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE_SECONDS, trust_env=False) as client,
        subprocess.Popen(
            command, env=environment, cwd=data_dir, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as process,
    ):
        try:
            server = Server(process, client)
            server.wait_until_ready()
            yield server
        finally:
            process.terminate()


def ask_by_command(rig: Rig, data_dir: Path, question: str) -> None:
    command = [*GROUNDED, "ask", "--quote-only", "-"]
    ended = subprocess.run(
        command, env=rig.environment(data_dir), cwd=data_dir, input=question.encode(), capture_output=True, check=False
    )
    if not ended.stdout.startswith((b"ANSWERED", b"REFUSED")):
        raise UnavailableError(f"`grounded ask` failed: {(ended.stdout + ended.stderr).decode(errors='replace')}")


def _free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return int(listener.getsockname()[1])
