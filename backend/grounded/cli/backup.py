"""`grounded backup` and `grounded restore`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from grounded.cli.session import open_session
from grounded.core.callers import COMMAND_LINE

commands = typer.Typer()


@commands.command()
def backup(file: Annotated[Path, typer.Argument(help="The file to write, which must be new.")]) -> None:
    """Copy the whole record to one file. The server may be running."""
    from grounded.app.backup import back_up
    from grounded.app.settings import load_settings
    from grounded.app.wiring import open_database

    settings = load_settings()
    with closing(open_database(settings)) as record:
        back_up(record, file, settings.data_dir)
    _audit("backup_made", file)
    typer.echo(f"Backed up to {file}.")


@commands.command()
def restore(file: Annotated[Path, typer.Argument(help="A file that `grounded backup` wrote.")]) -> None:
    """Load a backup into a new data directory or an empty PostgreSQL database."""
    from grounded.app.backup import restore
    from grounded.app.settings import load_settings
    from grounded.app.wiring import open_database

    settings = load_settings()
    with closing(open_database(settings)) as record:
        restore(file, record, settings.data_dir)
    _audit("backup_restored", file)
    typer.echo(f"Restored {file}.")


def _audit(event_type: str, file: Path) -> None:
    with open_session() as workspace:
        workspace.audit.record(event_type, COMMAND_LINE, {"file": typer.format_filename(file)})
