"""`grounded workspace`."""

import sys
from typing import Annotated

import typer

from grounded.cli.session import open_server_session
from grounded.core.callers import COMMAND_LINE

WorkspaceId = Annotated[str, typer.Argument(metavar="ID")]

workspace = typer.Typer(help="Manage workspaces: one for each brand or team.", no_args_is_help=True)
commands = typer.Typer()
commands.add_typer(workspace, name="workspace")


@workspace.command()
def add(
    workspace_id: WorkspaceId, name: Annotated[str, typer.Option(help="What the workbench calls it.")] = ""
) -> None:
    """Add an empty workspace. Its id is small letters, digits, hyphens and underscores."""
    with open_server_session() as server:
        server.directory.add(workspace_id, name, COMMAND_LINE)
    typer.echo(f"Added the workspace {workspace_id}. Fill it with `grounded ingest FOLDER --workspace {workspace_id}`.")


@workspace.command("list")
def list_workspaces(as_json: Annotated[bool, typer.Option("--json", help="Print the list as JSON.")] = False) -> None:
    """List each workspace's id and name."""
    import json

    with open_server_session() as server:
        entries = server.directory.all()
    if as_json:
        typer.echo(json.dumps({"items": [{"id": entry.id, "name": entry.name} for entry in entries]}))
    else:
        typer.echo("\n".join(f"{entry.id}  {entry.name}" for entry in entries))


@workspace.command()
def rename(workspace_id: WorkspaceId, name: str) -> None:
    """Change what the workbench calls a workspace. Its id stays."""
    with open_server_session() as server:
        server.directory.rename(workspace_id, name, COMMAND_LINE)
    typer.echo(f"Renamed {workspace_id}.")


@workspace.command()
def remove(
    workspace_id: WorkspaceId, yes: Annotated[bool, typer.Option("--yes", help="Do not ask on a terminal.")] = False
) -> None:
    """Delete a workspace and everything in it, for good."""
    with open_server_session() as server:
        entry = server.directory.get(workspace_id)
        if sys.stdin.isatty() and not yes:
            typer.confirm(f"Delete the documents, tickets and audit trail of {entry.id} for good?", abort=True)
        server.directory.remove(workspace_id, COMMAND_LINE)
    typer.echo(f"Removed the workspace {workspace_id}.")
