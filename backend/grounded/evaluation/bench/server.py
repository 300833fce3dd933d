"""A real `grounded serve`, in a process of its own."""

import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
import psutil

from grounded.core.callers import DEFAULT_WORKSPACE
from grounded.core.errors import UnavailableError
from grounded.evaluation.bench.rig import Rig
from grounded.verdict import Verdict

GROUNDED = (sys.executable, "-P", "-m", "grounded")
POLL_SECONDS = 0.025
PATIENCE_SECONDS = 900
# Filling Chroma with a million chunks takes a good part of this.
LOADING_SECONDS = 4 * 3600
STOP_SECONDS = 60
SHOWN_LOG_CHARACTERS = 2_000


class ServerProcess:
    """It is given no Ollama, whose warming up would take the cores. A failure is raised, so that none is timed."""

    def __init__(self, rig: Rig, data_dir: Path) -> None:
        environment = rig.environment(data_dir) | {"GROUNDED_OLLAMA_URL": f"http://127.0.0.1:{free_port()}"}
        self._place: dict[str, Any] = {"env": environment, "cwd": data_dir}
        self._log = data_dir / "server.log"
        port = str(free_port())
        self._client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE_SECONDS, trust_env=False)
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [*GROUNDED, "serve", "--port", port], stdout=log, stderr=log, **self._place
            )
        self.verdicts: dict[str, str] = {}
        self.peak_bytes = 0
        threading.Thread(target=self._watch_memory, daemon=True).start()

    def close(self) -> None:
        self._client.close()
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(STOP_SECONDS)
        self._process.kill()

    @contextmanager
    def suspended(self) -> Iterator[None]:
        process = psutil.Process(self._process.pid)
        process.suspend()
        try:
            yield
        finally:
            process.resume()

    def ask(self, question: str, workspace: str = DEFAULT_WORKSPACE) -> None:
        body = {"question": question, "quote_only": True}
        answer = self._call("POST", "/api/ask", json=body, headers={"X-Workspace": workspace})
        if answer["verdict"] == Verdict.CANNOT_CONCLUDE:
            raise UnavailableError(answer["because"])
        self.verdicts[question] = answer["verdict"]

    def ask_by_command(self, question: str) -> None:
        command = [*GROUNDED, "ask", "--quote-only", "--", question]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, **self._place)
        if not ended.stdout.startswith((Verdict.ANSWERED, Verdict.REFUSED)):
            raise UnavailableError(f"`grounded ask` failed: {ended.stdout}{ended.stderr}")

    def run_command(self, *arguments: str) -> None:
        command = [*GROUNDED, *arguments]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, **self._place)
        if ended.returncode:
            raise UnavailableError(f"`grounded {arguments[0]}` failed: {ended.stderr}")

    def drain(self, method: str, path: str) -> None:
        """Calls a route, and keeps nothing of its reply."""
        with self._client.stream(method, path) as response:
            if not response.is_success:
                raise self._failure(f"answered {path} with {response.read().decode()}")
            for _ in response.iter_raw():
                pass

    def filenames_found(self, query: str) -> set[str]:
        found = self._call("POST", "/api/search", json={"query": query, "rerank": False})
        return {passage["filename"] for passage in found["results"]}

    def upload(self, filename: str, text: str) -> None:
        self._call("POST", "/api/upload", files={"file": (filename, text.encode())})

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.ConnectError):
                self._call("GET", "/health")
                return
            time.sleep(POLL_SECONDS)
        raise self._failure("did not start")

    def wait_for_models(self) -> None:
        """And for the indexes."""
        deadline = time.monotonic() + LOADING_SECONDS
        while any(part["status"] == "loading" for part in self._call("GET", "/health")["dependencies"].values()):
            if time.monotonic() > deadline:
                raise self._failure("did not finish loading")
            time.sleep(10 * POLL_SECONDS)

    def _call(self, method: str, path: str, **content: Any) -> Any:
        response = self._client.request(method, path, **content)
        if not response.is_success:
            raise self._failure(f"answered {path} with {response.text}")
        return response.json()

    def _failure(self, what: str) -> UnavailableError:
        log = self._log.read_text(encoding="utf-8", errors="replace")
        return UnavailableError(f"The bench's server {what}. Its log ends:\n{log[-SHOWN_LOG_CHARACTERS:]}")

    def _watch_memory(self) -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self._process.pid)
            while self._process.returncode is None:
                self.peak_bytes = max(self.peak_bytes, process.memory_info().rss)
                time.sleep(POLL_SECONDS)


@contextmanager
def serving(rig: Rig, data_dir: Path) -> Iterator[ServerProcess]:
    with closing(ServerProcess(rig, data_dir)) as server:
        server.wait_until_ready()
        yield server


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return int(listener.getsockname()[1])
