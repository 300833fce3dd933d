import ollama
import pytest

from grounded.core.errors import UnavailableError
from grounded.platform.ollama import models
from grounded.platform.ollama.chat import OllamaServer
from tests.support.scripted_ollama import ScriptedOllama


def test_an_ollama_that_refuses_the_import_is_answered_with_what_to_do(tmp_path, monkeypatch):
    """The scripted Ollama has no way to create a model, as releases after 0.24 have none for these files."""
    monkeypatch.setattr(models, "snapshot_download", lambda *_, **__: tmp_path)
    monkeypatch.setattr(OllamaServer, "has", lambda *_: False)
    monkeypatch.setattr(ollama.Client, "create_blob", lambda *_: "sha256:0")
    with ScriptedOllama() as server, pytest.raises(UnavailableError, match=r"after 0\.24.*GROUNDED_OLLAMA_MODEL"):
        models.import_smollm(OllamaServer(server.url))
