"""MCP over stdio, as a host starts it."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

import anyio

from grounded.app.mcp.transports import over_stdio
from grounded.app.settings import Settings
from grounded.core.callers import COMMAND_LINE
from grounded.knowledge.types import Source

if TYPE_CHECKING:
    from grounded.desk.agents.agents import Agents


def run(settings: Settings, source: Source | None) -> None:
    """Serves the configured documents, or else `source` alone, from a record of its own."""
    if source:
        settings = settings.apart(settings.data_dir / "mcp" / source.id)
    anyio.run(over_stdio, partial(_open, settings, source))


@contextmanager
def _open(settings: Settings, source: Source | None) -> Iterator[Agents]:
    # Imported here, behind the handshake.
    from grounded.app.wiring import open_workspace

    with open_workspace(settings) as workspace:
        threading.Thread(target=workspace.server.models.load_for_verdicts, daemon=True).start()
        if source:
            if workspace.index.health().status == "down":
                workspace.library.reindex(COMMAND_LINE)
            workspace.library.sync(source, COMMAND_LINE)
        yield workspace.agents
