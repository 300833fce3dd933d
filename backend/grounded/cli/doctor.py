"""`grounded doctor`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import typer

from grounded.cli.session import open_session

if TYPE_CHECKING:
    from grounded.app.workspace import Workspace
    from grounded.core.health import Dependency

# Without any other part the product goes on, and each answer says what it did without.
ESSENTIAL = ("set-up", "database", "vector_index", "embedder")

commands = typer.Typer()


@commands.command()
def doctor() -> None:
    """Say what is missing and how to mend it. Exits with 1 when questions cannot be answered."""
    from rich.console import Console

    from grounded.core.errors import GroundedError
    from grounded.core.health import Dependency

    try:
        with Console(stderr=True).status("Loading the models"), open_session(keeps_index=True) as workspace:
            findings = _examined(workspace)
    except GroundedError as error:
        findings = {"set-up": Dependency(status="down", detail=str(error))}
    for name, finding in findings.items():
        typer.echo(f"{finding.status:5} {name:13} {finding.detail}")
    if any(finding.status == "down" for name, finding in findings.items() if name in ESSENTIAL):
        raise typer.Exit(1)


def _examined(workspace: Workspace) -> dict[str, Dependency]:
    import anyio

    from grounded.app.pages import NOT_BUILT
    from grounded.core.health import Dependency
    from grounded.core.resources import WORKBENCH_PAGES

    workspace.server.models.load()
    findings = anyio.run(workspace.checkup.health).dependencies
    built = (WORKBENCH_PAGES / "index.html").is_file()
    pages = Dependency(status="ok", detail="Built") if built else Dependency(status="down", detail=NOT_BUILT)
    channels = {f"channel {name}": workspace.polling.test(name) for name in workspace.polling.configured()}
    return findings | {"workbench": pages, "documents": _documents(workspace)} | channels | _single_sign_on(workspace)


def _single_sign_on(workspace: Workspace) -> dict[str, Dependency]:
    provider = workspace.server.sessions.provider
    return {"sign-on": provider.health()} if provider else {}


def _documents(workspace: Workspace) -> Dependency:
    from grounded.core.health import Dependency

    sources = workspace.library.sources()
    count, problems = sum(source.documents for source in sources), sum(source.problems for source in sources)
    if not count:
        return Dependency(status="down", detail="None. Run `grounded ingest FOLDER`, or `grounded serve --samples`.")
    unread = f"; {problems:,} could not be read wholly, and the Documents page says why" if problems else ""
    return Dependency(status="ok", detail=f"{count:,}{unread}")
