"""`grounded serve`."""

import gc
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. Beyond loopback it needs an account.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8010,
    samples: Annotated[
        bool, typer.Option("--samples", help="Load the sample articles, unless they were removed.")
    ] = False,
    sample_tickets: Annotated[
        bool, typer.Option("--sample-tickets", help="Add a few fictional tickets, whose replies are sent nowhere.")
    ] = False,
) -> None:
    """Serve the workbench, the API, /docs and /mcp."""
    # What importing makes lives as long as the server, so the collector need not search it, now or later.
    gc.disable()
    from grounded.app.serve import run
    from grounded.app.settings import load_settings

    gc.freeze()
    gc.enable()
    run(load_settings(), host, port, samples=samples, tickets=sample_tickets)
