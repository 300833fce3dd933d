import json
import subprocess
import sys

import pytest

from grounded.app.wiring import open_workspace
from grounded.cli import main
from tests.support.documents import add
from tests.support.server import Server, grounded
from tests.support.services import wait_until

PASSWORDS = "# Passwords\n\nTo reset your password, select Forgot password on the sign-in page."
COVERED = "How do I reset my password?"


@pytest.fixture
def loaded(settings, models):
    with open_workspace(settings, models=models) as workspace:
        add(workspace, {"passwords.md": PASSWORDS})
    return settings


def test_the_exit_code_is_the_verdict(settings, workspace, command):
    assert command(settings, "ask", COVERED).returncode == 3
    add(workspace, {"passwords.md": PASSWORDS})
    answered = grounded(settings, "ask", "-", "--quote-only", stdin=COVERED)
    refused = command(settings, "ask", "What is the capital of France?", "--json")

    assert (answered.returncode, refused.returncode) == (0, 1)
    assert "select Forgot password" in answered.stdout
    assert "[1] passwords.md, line 3" in answered.stdout
    assert json.loads(refused.stdout)["verdict"] == "REFUSED"


def test_a_running_server_answers_the_command_only_under_the_same_settings(loaded, command):
    def decided_by_server():
        return 'grounded_verdicts_total{reason="grounded",verdict="ANSWERED"} 1.0' in server.client.get("/metrics").text

    with Server(loaded) as server:
        wait_until(loaded.relay_path.exists, "the server's socket")
        assert command(loaded.model_copy(update={"strictness": "lenient"}), "ask", COVERED).returncode == 0
        assert not decided_by_server()
        assert command(loaded, "ask", COVERED).returncode == 0
        assert decided_by_server()
        empty = command(loaded, "ask", " ")
        taken = grounded(loaded, "serve", "--port", server.port)

    assert (empty.returncode, empty.stderr) == (2, "grounded: The question is empty.\n")
    assert (taken.returncode, "--port" in taken.stderr) == (2, True)
    assert not loaded.relay_path.exists()


def test_a_wrong_setting_is_named(settings, command):
    done = command(settings.model_copy(update={"vector_weight": 2}), "ask", COVERED)
    assert done.returncode == 2
    assert "GROUNDED_VECTOR_WEIGHT" in done.stderr
    assert "Traceback" not in done.stderr


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "grounded", "--help"], capture_output=True, text=True, check=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "sqlalchemy", "fastapi", "chromadb", "torch", "onnxruntime", "mcp"}


def test_doctor_says_what_is_missing_and_how_to_mend_it(loaded, command, tmp_path):
    def findings(done):
        return {line.split()[1]: line for line in done.stdout.splitlines()}

    usable = command(loaded, "doctor")
    assert usable.returncode == 0
    assert findings(usable)["embedder"].startswith("ok")
    assert findings(usable)["question"].startswith("ok")
    assert "ollama serve" in findings(usable)["ollama"]

    broken = command(loaded.model_copy(update={"embedding_model": str(tmp_path / "absent")}), "doctor")
    assert broken.returncode == 1
    assert findings(broken)["embedder"].startswith("down")
    assert findings(broken)["question"].startswith("down")
    assert "grounded reindex" in findings(broken)["vector_index"]


def test_a_crash_is_not_taken_for_a_refusal(monkeypatch, capsys):
    def crash(_):
        raise RuntimeError("a fault")

    monkeypatch.setattr("grounded.cli.ask._from_server", crash)
    monkeypatch.setattr(sys, "argv", ["grounded", "ask", COVERED])
    with pytest.raises(SystemExit) as stopped:
        main()
    assert stopped.value.code == 2
    assert "a fault" in capsys.readouterr().err
