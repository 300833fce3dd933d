"""`grounded audit`."""

import sys
from typing import Annotated

import typer

from grounded.cli.session import open_session
from grounded.core.callers import COMMAND_LINE

audit = typer.Typer(help="Check or export the audit trail.", no_args_is_help=True)
commands = typer.Typer()
commands.add_typer(audit, name="audit")


@audit.command()
def verify(
    head: Annotated[str | None, typer.Option(help="A head printed earlier, which the trail must still hold.")] = None,
) -> None:
    """Check that no event was edited, removed or reordered. Exits with 0 when intact and 1 when broken."""
    with open_session() as workspace:
        found = workspace.audit.verify(head)
    if not found.intact:
        typer.echo(f"The audit trail is broken. {found.fault}")
        raise typer.Exit(1)
    typer.echo(f"The audit trail is intact.\nEvents: {found.events}\nHead: {found.head}")


@audit.command()
def export() -> None:
    """Print the trail as JSON lines, oldest first."""
    with open_session() as workspace:
        sys.stdout.buffer.writelines(line.encode() for line in workspace.audit.export(COMMAND_LINE))
