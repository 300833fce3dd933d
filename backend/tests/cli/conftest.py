import io
import os
import subprocess
import sys
from unittest import mock

import pytest

from grounded.app import wiring
from grounded.app.settings import Settings
from grounded.cli import main

MODEL_SETTINGS = {"embedding_model", "reranker_model", "message_model", "reader_model", "entailment_model", "onnx"}


@pytest.fixture
def command(models, monkeypatch, capsys):
    """Runs `grounded` in this process, on the models that the tests share, since a process takes seconds to start."""
    load = wiring.local_models
    defaults = Settings.model_construct().model_dump(include=MODEL_SETTINGS)

    def local_models(settings):
        is_default = settings.model_dump(include=MODEL_SETTINGS) == defaults
        return models if is_default else load(settings)

    def command(settings, *arguments, stdin=""):
        settings.data_dir.mkdir(parents=True, exist_ok=True)
        with monkeypatch.context() as patch, mock.patch.dict(os.environ, settings.environment()):
            patch.chdir(settings.data_dir)
            patch.setattr(wiring, "local_models", local_models)
            patch.setattr(sys, "argv", ["grounded", *map(str, arguments)])
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), newline=""))
            with pytest.raises(SystemExit) as ended:
                main()
        return subprocess.CompletedProcess(arguments, ended.value.code, *capsys.readouterr())

    return command
