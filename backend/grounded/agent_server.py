"""MCP over stdio, as a host starts it."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import anyio

from grounded.domain.callers import COMMAND_LINE
from grounded.domain.documents import Source
from grounded.mcp_server.transports import over_stdio
from grounded.settings import Settings

if TYPE_CHECKING:
    from grounded.workbench.agents import Agents


def run(settings: Settings, source: Source | None) -> None:
    """Serves the configured documents, or else `source` alone, from a record of its own."""
    if source:
        settings = settings.apart(settings.data_dir / "mcp" / source.id)
    anyio.run(over_stdio, partial(_open, settings, source))


@contextmanager
def _open(settings: Settings, source: Source | None) -> Iterator[Agents]:
    # Imported here, behind the handshake.
    from grounded.wiring import open_workbench

    with open_workbench(settings) as workbench:
        threading.Thread(target=workbench.models.load_for_verdicts, daemon=True).start()
        if source:
            if workbench.index.health().status == "down":
                workbench.library.reindex(COMMAND_LINE)
            workbench.library.sync(source, COMMAND_LINE)
        yield workbench.agents
