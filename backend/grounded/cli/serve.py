"""`grounded serve`."""

import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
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
    with _closing_before_a_signal_ends_it():
        run(load_settings(), host, port, samples=samples, tickets=sample_tickets)


@contextmanager
def _closing_before_a_signal_ends_it() -> Iterator[None]:
    """A signal alone would leave the database open, and Python's own exit aborts while a model is loading."""
    received: list[int] = []

    def unwind(number: int, _: FrameType | None) -> None:
        received.append(number)
        signal.signal(number, signal.SIG_DFL)
        sys.exit()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, unwind)
    try:
        yield
    finally:
        if received:
            signal.raise_signal(received[0])
