"""The commands, put together."""

from typing import Annotated

import typer

from grounded.cli import (
    ask,
    audit,
    backup,
    bench,
    doctor,
    history,
    ingest,
    mcp,
    models,
    ollama,
    serve,
    train,
    user,
    workspace,
)
from grounded.cli import eval as evaluate
from grounded.cli.workspace_flag import CommandsInWorkspaces, WorkspaceFlag

app = typer.Typer(cls=CommandsInWorkspaces, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for module in (
    *(serve, ingest, history, ask, mcp, doctor, evaluate, bench, train),
    *(models, ollama, workspace, user, audit, backup),
):
    app.add_typer(module.commands)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(version("grounded-support"))
        raise typer.Exit


@app.callback()
def grounded(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
    __: WorkspaceFlag = None,
) -> None:
    """Answers from your own documents, or a hand-off that says why not. Settings are listed in .env.example."""
