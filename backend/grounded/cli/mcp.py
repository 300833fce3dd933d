"""`grounded mcp`."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def mcp(
    samples: Annotated[bool, typer.Option("--samples", help="Serve the fictional sample articles.")] = False,
    docs: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, resolve_path=True, help="Serve this folder.")
    ] = None,
) -> None:
    """Serve MCP over standard input and output. --samples and --docs keep a data directory of their own."""
    if samples and docs:
        raise typer.BadParameter("Give either this or --samples.", param_hint="--docs")
    from grounded.app.mcp.stdio import run
    from grounded.app.settings import load_settings
    from grounded.knowledge import SAMPLES, Source

    folder = Source(kind="folder", location=str(docs)) if docs else None
    run(load_settings(), SAMPLES if samples else folder)
