"""`grounded workspace`, and `--workspace` on every other command."""

import json
import os

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from grounded.app.settings import PREFIX
from grounded.cli.app import app
from grounded.core.errors import GroundedError
from tests.support.server import Server, grounded
from tests.support.settings import settings_in

QUESTION = "How long does a refund take?"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(f"{PREFIX}DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv(f"{PREFIX}EMBEDDING_MODEL", "none")
    (tmp_path / "refunds.md").write_text("# Refunds\n\nA refund takes 30 business days.")

    def run(line, *more):
        return CliRunner().invoke(app, [*line.split(), *more], catch_exceptions=False).stdout

    run("workspace add beta --name", "Beta Boots")
    return run


def test_every_command_takes_the_flag():
    commands = list(get_command(app).commands.values())
    for command in commands:
        commands += getattr(command, "commands", {}).values()
    leaves = [command for command in commands if not hasattr(command, "commands")]
    assert len(leaves) > 20
    assert {sum("--workspace" in parameter.opts for parameter in leaf.params) for leaf in leaves} == {1}


def test_the_flag_before_or_after_a_command_and_the_setting_all_choose_the_workspace(run, monkeypatch):
    run("ingest refunds.md --workspace beta")
    assert f"{PREFIX}WORKSPACE" not in os.environ
    assert "30 business days" in run("--workspace beta ask", QUESTION)
    assert run("ask", QUESTION).startswith("CANNOT_CONCLUDE")
    monkeypatch.setenv(f"{PREFIX}WORKSPACE", "beta")
    assert "30 business days" in run("ask", QUESTION)
    assert run("ask --workspace default", QUESTION).startswith("CANNOT_CONCLUDE")
    with pytest.raises(GroundedError, match="no workspace called betta"):
        run("ingest refunds.md --workspace betta")


def test_roles_and_tokens_are_given_for_a_workspace(run, monkeypatch):
    monkeypatch.setenv(f"{PREFIX}WORKSPACE", "beta")
    assert run("user add ada --role admin --no-password") == "Added ada: admin on the whole server.\n"
    assert run("--workspace beta user add bo --role operator --no-password") == "Added bo: operator in beta.\n"
    assert run("user grant bo --role viewer --workspace default") == "bo: operator in beta, viewer in default.\n"
    assert run("user remove bo --workspace beta") == "bo: viewer in default.\n"
    run("user token ada --workspace beta --days 30")
    [account, token] = run("user list --workspace beta").splitlines()
    assert account == "ada  admin on the whole server"
    assert "only beta  until" in token
    assert "role_changed" in run("audit export --server")


def test_a_workspace_is_backed_up_removed_and_restored(run):
    run("ingest refunds.md --workspace beta")
    run("backup beta.db --workspace beta")
    run("workspace remove beta")
    assert run("workspace list") == "default  Default\n"
    run("restore beta.db --workspace beta")
    assert json.loads(run("workspace list --json"))["items"][1] == {"id": "beta", "name": "Beta Boots"}
    assert "30 business days" in run("ask --workspace beta", QUESTION)
    assert "intact" in run("audit verify --workspace beta")


def test_a_running_server_answers_a_command_from_the_workspace_that_it_names(run, tmp_path):
    run("ingest refunds.md --workspace beta")
    settings = settings_in(tmp_path / "data", embedding_model="none")
    with Server(settings) as server:
        assert "30 business days" in grounded(settings, "ask", "--workspace", "beta", QUESTION).stdout
        assert 'verdict="ANSWERED",workspace="beta"} 1.0' in server.client.get("/metrics").text
