"""The end of run-demo.sh: runs the server, with Ollama beside it, and ends whatever it started."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Any
from urllib.parse import urlsplit

import httpx

from grounded.app.settings import load_settings
from grounded.core.errors import GroundedError

GROUNDED = str(Path(sys.executable).with_name("grounded"))
THIS_MACHINE = {"127.0.0.1", "localhost", "::1"}
PATIENCE_SECONDS = 20


def main(serve_options: list[str]) -> int:
    if "data_dir" not in load_settings().model_fields_set:
        os.environ["GROUNDED_DATA_DIR"] = str(Path("data").resolve())
    settings = load_settings()
    with ExitStack() as started:
        server = started.enter_context(running([GROUNDED, "serve", "--samples", "--sample-tickets", *serve_options]))
        url = settings.ollama_url
        if answers(url) or start_ollama(url, settings.data_dir / "ollama.log", started):
            # Beside the server, so that a download of gigabytes holds nothing up. Answers are quoted meanwhile.
            started.enter_context(running([GROUNDED, "ollama", "prepare"]))
        return server.wait()


def start_ollama(url: str, log_file: Path, started: ExitStack) -> bool:
    if urlsplit(url).hostname not in THIS_MACHINE:
        return do_without_ollama(f"Ollama does not answer at {url}.")
    if not shutil.which("ollama"):
        return do_without_ollama("Ollama is missing. Get it from https://ollama.com/download.")
    print(f"Starting Ollama at {url}. Its log is {log_file}.", flush=True)
    log_file.parent.mkdir(parents=True, exist_ok=True)
    log = started.enter_context(log_file.open("wb"))
    environment = os.environ | {"OLLAMA_HOST": url, "OLLAMA_NO_CLOUD": "1"}
    ollama = started.enter_context(running(["ollama", "serve"], env=environment, stdout=log, stderr=log))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not answers(url):
        if ollama.poll() is not None or time.monotonic() > deadline:
            return do_without_ollama(f"Ollama did not start: see {log_file}.")
        time.sleep(0.2)
    return True


def do_without_ollama(cause: str) -> bool:
    print(f"Note: {cause} Without it, answers are quoted from the documents.", file=sys.stderr)
    return False


def answers(url: str) -> bool:
    with suppress(httpx.HTTPError, httpx.InvalidURL):
        return httpx.get(url, timeout=PATIENCE_SECONDS, trust_env=False).is_success
    return False


@contextmanager
def running(command: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(PATIENCE_SECONDS)
        process.kill()


def stop(_number: int, _frame: FrameType | None) -> None:
    # A second Ctrl-C must not break off the clean-up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(0)


if __name__ == "__main__":
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, stop)
    try:
        sys.exit(main(sys.argv[1:]))
    except GroundedError as error:
        sys.exit(f"Error: {error}")
