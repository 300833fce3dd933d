"""run-demo.sh, and scripts/demo.py, which it ends in."""

import signal
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest

from grounded.platform.ollama.chat import STAND_IN
from tests.support.ollama import KEPT_MODELS
from tests.support.services import START_SECONDS, Service, answers, free_port, program, wait_until

ROOT = Path(__file__).parents[3]
DEMO = [sys.executable, ROOT / "scripts" / "demo.py"]


class Demo(Service):
    stop_signal = signal.SIGINT

    def __init__(self, start, variables, ollama_url):
        super().__init__()
        self._start = start
        # The model is one that Ollama has, so that nothing is pulled.
        ollama = {"GROUNDED_OLLAMA_URL": ollama_url, "GROUNDED_OLLAMA_MODEL": STAND_IN}
        self.process_options["env"] = variables | ollama | {"OLLAMA_MODELS": str(KEPT_MODELS), "OLLAMA_NOPRUNE": "1"}
        del self.process_options["env"]["GROUNDED_DATA_DIR"]

    def command(self):
        return [*self._start, "--port", self.port]

    def is_ready(self):
        return answers(f"{self.url}/health")

    def wait_for(self, text):
        wait_until(lambda: text in self.log.read_text(), text)

    def verdict(self):
        question = {"question": "What does the sentry-trace header do?", "quote_only": True}
        return httpx.post(f"{self.url}/api/ask", json=question, timeout=START_SECONDS, trust_env=False).json()[
            "verdict"
        ]


def unused_url():
    return f"http://127.0.0.1:{free_port()}"


@pytest.mark.usefixtures("ollama_url")
def test_it_starts_ollama_and_ctrl_c_ends_all_that_it_started(variables):
    ollama = unused_url()
    variables["PATH"] = str(Path(program("ollama")).parent)

    with Demo(DEMO, variables, ollama) as demo:
        demo.wait_for(f"{STAND_IN} words the answers")
        assert demo.verdict() == "ANSWERED"
        assert (demo.folder / "data" / "grounded.db").is_file()
        started = psutil.Process(demo.process.pid).children()
        assert "ollama" in [process.name() for process in started]

        demo.stop()

        assert demo.process.returncode == 0
        assert not [process for process in started if process.is_running()]


@pytest.mark.slow
def test_it_uses_a_running_ollama_and_leaves_it_running(variables, ollama_url):
    with Demo(DEMO, variables, ollama_url) as demo:
        demo.wait_for(f"{STAND_IN} words the answers")
        assert "Starting Ollama" not in demo.log.read_text()

    assert answers(ollama_url)


@pytest.mark.slow
def test_without_ollama_it_says_where_to_get_it_and_quotes(variables, tmp_path):
    with Demo(DEMO, variables | {"PATH": str(tmp_path)}, unused_url()) as demo:
        demo.wait_for("Ollama is missing. Get it from https://ollama.com/download.")
        assert demo.verdict() == "ANSWERED"


@pytest.mark.slow
@pytest.mark.timeout(1800)
def test_a_fresh_clone_sets_itself_up_once_and_serves_the_workbench(variables, ollama_url, tmp_path):
    clone = tmp_path / "a clone"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    subprocess.run([clone / "run-demo.sh", "--setup-only"], env=variables, check=True)

    with Demo([clone / "run-demo.sh"], variables, ollama_url) as demo:
        assert demo.verdict() == "ANSWERED"
        assert '<div id="root">' in httpx.get(demo.url, trust_env=False).text
        assert "==>" not in demo.log.read_text()

    assert subprocess.check_output(["git", "status", "--porcelain"], cwd=clone) == b""
