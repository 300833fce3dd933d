"""The real `grounded` command, in processes of its own."""

import subprocess
import sys

import httpx

from tests.support.services import START_SECONDS, Service, answers

GROUNDED = [sys.executable, "-m", "grounded"]


def grounded(settings, *arguments, stdin=""):
    settings.data_dir.mkdir(parents=True, exist_ok=True)
    return subprocess.run(
        [*GROUNDED, *map(str, arguments)],
        env=settings.environment(),
        cwd=settings.data_dir,
        input=stdin,
        capture_output=True,
        text=True,
        check=False,
    )


class Server(Service):
    """`grounded serve`. `client` talks to it."""

    def __init__(self, settings, *arguments):
        super().__init__()
        self._arguments = arguments
        self.process_options["env"] = settings.environment()
        self.client = httpx.Client(base_url=self.url, trust_env=False, timeout=START_SECONDS)

    def __exit__(self, *_):
        self.client.close()
        super().__exit__()

    def command(self):
        return [*GROUNDED, "serve", "--port", self.port, *self._arguments]

    def is_ready(self):
        return answers(f"{self.url}/health")
