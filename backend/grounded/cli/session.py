"""Opens the workbench for one command."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grounded.workbench.workbench import Workbench


@contextmanager
def open_session(*, keeps_index: bool = False) -> Iterator["Workbench"]:
    """A command that changes documents passes `keeps_index`, and so fills Chroma unless a server has it open."""
    from grounded.settings import load_settings
    from grounded.wiring import open_workbench

    with open_workbench(load_settings(), keeps_index=keeps_index) as workbench:
        yield workbench
