"""`grounded audit`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from grounded.cli.session import open_server_session
from grounded.core.callers import COMMAND_LINE, DEFAULT_WORKSPACE

if TYPE_CHECKING:
    from grounded.audit import AuditTrail

OfServer = Annotated[bool, typer.Option("--server", help="The server's own trail: sign-ins, accounts and workspaces.")]

audit = typer.Typer(help="Check or export the audit trail.", no_args_is_help=True)
commands = typer.Typer()
commands.add_typer(audit, name="audit")


@audit.command()
def verify(
    head: Annotated[str | None, typer.Option(help="A head printed earlier, which the trail must still hold.")] = None,
    of_server: OfServer = False,
) -> None:
    """Check that no event was edited, removed or reordered. Exits with 0 when intact and 1 when broken."""
    with _open_trail(of_server) as trail:
        found = trail.verify(head)
    if not found.intact:
        typer.echo(f"The audit trail is broken. {found.fault}")
        raise typer.Exit(1)
    typer.echo(f"The audit trail is intact.\nEvents: {found.events}\nHead: {found.head}")


@audit.command()
def export(of_server: OfServer = False) -> None:
    """Print the trail as JSON lines, oldest first."""
    with _open_trail(of_server) as trail:
        sys.stdout.buffer.writelines(line.encode() for line in trail.export(COMMAND_LINE))


@contextmanager
def _open_trail(of_server: bool) -> Iterator["AuditTrail"]:
    from grounded.app.settings import load_settings
    from grounded.app.wiring import open_trail

    with open_server_session() as server, open_trail(server, load_settings().workspace or DEFAULT_WORKSPACE) as trail:
        yield server.trail if of_server else trail
