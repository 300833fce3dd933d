"""A real Ollama with the small stand-in model, which is imported once and kept between runs.

From backend/, `python -m tests.support.ollama [PORT]` keeps one up until Ctrl-C or SIGTERM, and prints `ready URL`.
"""

import os
import signal
import sys
from contextlib import suppress

import pytest
from filelock import FileLock
from platformdirs import user_cache_path

from grounded.platform.ollama.chat import STAND_IN, OllamaServer
from grounded.platform.ollama.models import import_smollm
from tests.support.services import Service, answers, program

KEPT_MODELS = user_cache_path("grounded-support-tests") / "ollama"


class BareOllama(Service):
    """Has no models."""

    def __init__(self, port=None, models=None):
        super().__init__()
        self.port = port or self.port
        self.url = f"http://127.0.0.1:{self.port}"
        self.process_options["env"] = os.environ | {
            "OLLAMA_HOST": self.url,
            "OLLAMA_MODELS": str(models or self.folder / "models"),
            "OLLAMA_NO_CLOUD": "1",
            # A starting Ollama would delete the files that another is still importing.
            "OLLAMA_NOPRUNE": "1",
        }

    def command(self):
        return [program("ollama"), "serve"]

    def is_ready(self):
        return answers(self.url)


class Ollama(BareOllama):
    def __init__(self, port=None):
        KEPT_MODELS.mkdir(parents=True, exist_ok=True)
        super().__init__(port, KEPT_MODELS)

    def start(self):
        super().start()
        server = OllamaServer(self.url)
        with FileLock(KEPT_MODELS / "import.lock"), server.client(None) as client:
            import_smollm(server)
            # Ollama's threads spin while they wait for each other, so on a busy machine one is many times faster.
            if "num_thread" not in client.show(STAND_IN).parameters:
                client.create(STAND_IN, from_=STAND_IN, parameters={"num_thread": 1})


@pytest.fixture(scope="session")
def ollama_url():
    with Ollama() as server:
        yield server.url


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), Ollama(int(sys.argv[1]) if sys.argv[1:] else None) as server:
        print("ready", server.url, flush=True)
        signal.pause()
