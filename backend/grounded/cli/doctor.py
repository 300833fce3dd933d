"""`grounded doctor`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import typer

from grounded.cli.session import open_session

if TYPE_CHECKING:
    from grounded.app.workspace import Workspace
    from grounded.core.health import Dependency

# Without any other part the product goes on, and each answer says what it did without.
ESSENTIAL = ("set-up", "database", "vector_index", "embedder", "question")
TRIAL_QUESTION = "How do I get help?"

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
    # First, since it waits for an index that is being filled, where a probe would give up.
    question = _trial_question(workspace)
    findings = anyio.run(workspace.checkup.health).dependencies
    built = (WORKBENCH_PAGES / "index.html").is_file()
    pages = Dependency(status="ok", detail="Built") if built else Dependency(status="down", detail=NOT_BUILT)
    channels = {f"channel {name}": workspace.polling.test(name) for name in workspace.polling.configured()}
    return (
        findings
        | {"workbench": pages, "documents": _documents(workspace), "question": question}
        | channels
        | _single_sign_on(workspace)
    )


def _single_sign_on(workspace: Workspace) -> dict[str, Dependency]:
    provider = workspace.server.sessions.provider
    return {"sign-on": provider.health()} if provider else {}


def _trial_question(workspace: Workspace) -> Dependency:
    """It is decided as any other, and stored nowhere."""
    from grounded.core.health import Dependency
    from grounded.verdict import Question, Reason

    decision = workspace.decider.decide(Question(text=TRIAL_QUESTION))
    if decision.reason is Reason.SEARCH_FAILED:
        return Dependency(status="down", detail=decision.because)
    if decision.reason is Reason.EMPTY_KNOWLEDGE_BASE:
        return Dependency(status="off", detail="None was tried, since there are no documents.")
    return Dependency(status="ok", detail="A trial question got a verdict.")


def _documents(workspace: Workspace) -> Dependency:
    from grounded.core.health import Dependency

    sources = workspace.library.sources()
    count, problems = sum(source.documents for source in sources), sum(source.problems for source in sources)
    if not count:
        return Dependency(status="down", detail="None. Run `grounded ingest FOLDER`, or `grounded serve --samples`.")
    unread = f"; {problems:,} could not be read wholly, and the Documents page says why" if problems else ""
    return Dependency(status="ok", detail=f"{count:,}{unread}")
