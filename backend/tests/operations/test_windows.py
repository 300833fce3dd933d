"""Two habits of Windows, simulated."""

import json
import mimetypes
import subprocess

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from grounded.app.pages import serve_pages
from tests.support.server import GROUNDED
from tests.support.settings import settings_in


def test_a_pipe_with_a_local_code_page_gets_every_character(tmp_path):
    question = "Where is Settings → Łódź 🙂?"
    environment = settings_in(tmp_path, embedding_model="none").environment() | {"PYTHONIOENCODING": "cp1252"}
    run = subprocess.run([*GROUNDED, "ask", "--json", question], env=environment, cwd=tmp_path, capture_output=True)
    assert (run.returncode, run.stderr) == (3, b"")
    assert json.loads(run.stdout.decode("utf-8"))["question"] == question


@pytest.mark.parametrize(("name", "media_type"), [("app.js", "text/javascript"), ("app.css", "text/css")])
def test_a_registry_that_calls_a_file_plain_text_is_overruled(tmp_path, name, media_type):
    for file in ("index.html", name):
        (tmp_path / file).write_text("")
    mimetypes.add_type("text/plain", name.removeprefix("app"))
    app = FastAPI()
    serve_pages(app, tmp_path)
    assert TestClient(app).get(f"/{name}").headers["Content-Type"].startswith(media_type)
