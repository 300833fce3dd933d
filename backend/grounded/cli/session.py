"""Opens the workspace for one command."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grounded.app.workspace import Workspace


@contextmanager
def open_session(*, keeps_index: bool = False) -> Iterator["Workspace"]:
    """A command that changes documents passes `keeps_index`, and so fills Chroma unless a server has it open."""
    from grounded.app.settings import load_settings
    from grounded.app.wiring import open_workspace

    with open_workspace(load_settings(), keeps_index=keeps_index) as workspace:
        yield workspace
