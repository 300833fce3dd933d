"""`grounded backup` and `grounded restore`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grounded.cli.session import open_server_session
from grounded.core.callers import COMMAND_LINE, DEFAULT_WORKSPACE

if TYPE_CHECKING:
    from grounded.app.workspace import Server

commands = typer.Typer()


@commands.command()
def backup(file: Annotated[Path, typer.Argument(help="The file to write, which must be new.")]) -> None:
    """Copy the whole server to one file, or with --workspace that one alone. The server may be running."""
    from grounded.app.backup import back_up
    from grounded.app.settings import load_settings

    workspace = load_settings().workspace
    with open_server_session() as server:
        back_up(server.directory, file, workspace)
        _audit(server, "backup_made", file, workspace)
    typer.echo(f"Backed up {_what(workspace)} to {file}.")


@commands.command()
def restore(file: Annotated[Path, typer.Argument(help="A file that `grounded backup` wrote.")]) -> None:
    """Load a backup into an empty server, or with --workspace into a workspace that is new or empty."""
    from grounded.app.backup import restore
    from grounded.app.settings import load_settings

    workspace = load_settings().workspace
    with open_server_session() as server:
        restore(file, server.directory, workspace)
        _audit(server, "backup_restored", file, workspace)
    typer.echo(f"Restored {_what(workspace)} from {file}.")


def _what(workspace: str | None) -> str:
    return f"the workspace {workspace}, without accounts," if workspace else "everything"


def _audit(server: "Server", event_type: str, file: Path, workspace: str | None) -> None:
    from grounded.app.wiring import open_trail

    details = {"file": typer.format_filename(file)}
    server.trail.record(event_type, COMMAND_LINE, details | {"workspace": workspace})
    with open_trail(server, workspace or DEFAULT_WORKSPACE) as trail:
        trail.record(event_type, COMMAND_LINE, details)
