"""`grounded doctor`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import typer

from grounded.cli.session import open_session

if TYPE_CHECKING:
    from grounded.domain.health import Dependency
    from grounded.workbench.workbench import Workbench

# Without any other part the product goes on, and each answer says what it did without.
ESSENTIAL = ("set-up", "database", "vector_index", "embedder")

commands = typer.Typer()


@commands.command()
def doctor() -> None:
    """Say what is missing and how to mend it. Exits with 1 when questions cannot be answered."""
    from rich.console import Console

    from grounded.domain.errors import GroundedError
    from grounded.domain.health import Dependency

    try:
        with Console(stderr=True).status("Loading the models"), open_session(keeps_index=True) as workbench:
            findings = _examined(workbench)
    except GroundedError as error:
        findings = {"set-up": Dependency(status="down", detail=str(error))}
    for name, finding in findings.items():
        typer.echo(f"{finding.status:5} {name:13} {finding.detail}")
    if any(finding.status == "down" for name, finding in findings.items() if name in ESSENTIAL):
        raise typer.Exit(1)


def _examined(workbench: Workbench) -> dict[str, Dependency]:
    import anyio

    from grounded.api.pages import NOT_BUILT
    from grounded.domain.health import Dependency
    from grounded.resources import WORKBENCH_PAGES

    workbench.models.load()
    findings = anyio.run(workbench.checkup.health).dependencies
    built = (WORKBENCH_PAGES / "index.html").is_file()
    pages = Dependency(status="ok", detail="Built") if built else Dependency(status="down", detail=NOT_BUILT)
    return findings | {"workbench": pages, "documents": _documents(workbench)}


def _documents(workbench: Workbench) -> Dependency:
    from grounded.domain.health import Dependency

    sources = workbench.library.sources()
    count, problems = sum(source.documents for source in sources), sum(source.problems for source in sources)
    if not count:
        return Dependency(status="down", detail="None. Run `grounded ingest FOLDER`, or `grounded serve --samples`.")
    unread = f"; {problems:,} could not be read wholly, and the Documents page says why" if problems else ""
    return Dependency(status="ok", detail=f"{count:,}{unread}")
