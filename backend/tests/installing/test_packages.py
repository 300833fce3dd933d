"""The package as others install it."""

import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import anyio
import httpx
import pytest
from mcp import Client, StdioServerParameters

from tests.support.services import Service, answers, program

ROOT = Path(__file__).parents[3]
QUESTION = "What does the sentry-trace header do?"

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1800)]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source archive, which must therefore be complete too."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([program("uv"), "build", "--python", sys.executable, "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def install(requirement, folder, variables):
    """Returns the folder of its commands. The dependencies are borrowed from this environment, to save gigabytes."""
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]
    subprocess.run([*pip, "install", "--no-deps", requirement], env=variables, check=True)
    (packages,) = {path.resolve() for path in folder.glob("lib/*/site-packages")}
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin"


class InstalledServer(Service):
    def __init__(self, commands, variables):
        super().__init__()
        self._commands = commands
        self.process_options["env"] = variables

    def command(self):
        return [self._commands / "grounded", "serve", "--samples", "--port", self.port]

    def is_ready(self):
        return answers(f"{self.url}/health")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_works_outside_the_checkout(source, request, variables, tmp_path):
    without_node = variables | {"PATH": str(tmp_path)}
    if source == "wheel":
        commands = install(request.getfixturevalue("wheel"), tmp_path / "venv", without_node)
    else:
        commands = install(f"git+{ROOT.as_uri()}", tmp_path / "venv", variables)

    def run(name, *arguments):
        return subprocess.check_output([commands / name, *arguments], env=without_node, cwd=tmp_path, text=True)

    with (
        InstalledServer(commands, without_node) as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        assert '<div id="root">' in client.get("/").text
        assert client.get("/swagger/swagger-ui-bundle.js").headers["content-type"].startswith("text/javascript")
        assert json.loads(run("grounded", "ask", "--json", "--quote-only", QUESTION))["verdict"] == "ANSWERED"
    cases = Path(run("python", "-c", "from grounded.core.resources import EVAL_CASES; print(EVAL_CASES, end='')"))
    assert cases.is_relative_to(tmp_path)
    assert (cases / "cases.jsonl").is_file()
    assert (cases / "report" / "report.json").is_file()


def test_a_build_without_node_says_so(variables, tmp_path):
    command = [program("uv"), "build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, ROOT]

    built = subprocess.run(command, env=variables | {"PATH": str(tmp_path)}, capture_output=True, text=True)

    assert built.returncode != 0
    assert "needs Node 20.19 or later" in built.stderr


def test_uvx_serves_the_samples_over_mcp(wheel, variables, tmp_path):
    """Installs the declared dependencies alone, less the gigabytes of PyTorch, which converted models do without."""
    (tmp_path / "no-torch.txt").write_text("torch; sys_platform == 'none'\n")
    options = ["--python", sys.executable, "--overrides", "no-torch.txt", "--from", str(wheel)]
    server = StdioServerParameters(
        command=program("uvx"), args=[*options, "grounded", "mcp", "--samples"], env=variables, cwd=tmp_path
    )
    subprocess.run([server.command, *options, "grounded", "--version"], env=variables, cwd=tmp_path, check=True)

    async def ask():
        async with Client(server) as client:
            return await client.call_tool("ask", {"question": QUESTION})

    assert anyio.run(ask).structured_content["verdict"] == "ANSWERED"
