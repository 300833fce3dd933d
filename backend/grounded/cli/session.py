"""Opens the workspace, or only the server, for one command."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grounded.app.workspace import Server, Workspace


@contextmanager
def open_session(*, keeps_index: bool = False) -> Iterator["Workspace"]:
    """A command that changes documents passes `keeps_index`, and so fills Chroma unless a server has it open."""
    from grounded.app.settings import load_settings
    from grounded.app.wiring import open_workspace

    with open_workspace(load_settings(), keeps_index=keeps_index) as workspace:
        yield workspace


@contextmanager
def open_server_session() -> Iterator["Server"]:
    from grounded.app.settings import load_settings
    from grounded.app.wiring import open_server

    with open_server(load_settings()) as server:
        yield server
