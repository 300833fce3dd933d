"""The real `grounded` command, in processes of its own."""

import os
import subprocess
import sys

import httpx
from pydantic import SecretStr

from grounded.app.settings import PREFIX
from tests.support.services import START_SECONDS, Service, answers

GROUNDED = [sys.executable, "-m", "grounded"]


def environment(settings):
    """The variables under which another process has these settings."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)}
    return inherited | {
        f"{PREFIX}{name.upper()}": value.get_secret_value() if isinstance(value, SecretStr) else str(value)
        for name, value in settings
        if value is not None
    }


def grounded(settings, *arguments, stdin=""):
    settings.data_dir.mkdir(parents=True, exist_ok=True)
    return subprocess.run(
        [*GROUNDED, *map(str, arguments)],
        env=environment(settings),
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
        self.process_options["env"] = environment(settings)
        self.client = httpx.Client(base_url=self.url, trust_env=False, timeout=START_SECONDS)

    def __exit__(self, *_):
        self.client.close()
        super().__exit__()

    def command(self):
        return [*GROUNDED, "serve", "--port", self.port, *self._arguments]

    def is_ready(self):
        return answers(f"{self.url}/health")
