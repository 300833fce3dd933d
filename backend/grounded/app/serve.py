"""The running server: the API, the pages and MCP on one port, and the upkeep behind them."""

import logging
import socket
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, nullcontext, suppress

import uvicorn
from fastapi import FastAPI

from grounded.app.api import create_app
from grounded.app.mcp.route import McpRoute
from grounded.app.pages import serve_pages
from grounded.app.settings import LOCAL_URL, Settings
from grounded.app.upkeep import upkeep
from grounded.app.wiring import open_workspace
from grounded.app.workspace import Workspace
from grounded.app.workspaces.opened import OpenWorkspaces
from grounded.core.callers import DEFAULT_WORKSPACE, SYSTEM
from grounded.core.errors import UnavailableError
from grounded.core.resources import WORKBENCH_PAGES
from grounded.desk.agents.agents import Agents
from grounded.inbox.channels.unconnected import SAMPLES
from grounded.inbox.samples import sample_tickets
from grounded.platform.http.dependencies import part_of
from grounded.platform.http.guards import guard
from grounded.platform.http.origins import require_account_beyond_loopback
from grounded.platform.logs import log_as_json

# The most that macOS grants.
OPEN_FILES = 10_240
SHUTDOWN_SECONDS = 5

logger = logging.getLogger(__name__)


def run(settings: Settings, host: str, port: int, *, samples: bool, tickets: bool = False) -> None:
    log_as_json()
    _allow_many_files()
    with open_workspace(settings, keeps_index=True) as workspace:
        is_closed = workspace.server.sessions.are_required()
        require_account_beyond_loopback(host, settings.allowed_hosts, accounts_exist=is_closed)
        with _bound(host, port) as listener:
            if samples:
                _load_samples(workspace)
            if tickets:
                workspace.inbox.arrivals.take(SAMPLES, sample_tickets(workspace.inbox.clock()), SYSTEM)
            workspace.index.expect_warming()
            config = uvicorn.Config(
                application(workspace, settings, upkeep_as=f"{socket.gethostname()}:{port}"),
                log_config=None,
                access_log=False,
                server_header=False,
                ws="none",
                timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            )
            config.load()
            # In a thread that does not outlive the server: a first download can take minutes.
            threading.Thread(target=workspace.server.models.load, daemon=True).start()
            listener.listen(config.backlog)
            address = f"[{host}]" if ":" in host else host
            print(f"Grounded Support is at http://{address}:{port}", flush=True)
            uvicorn.Server(config).run([listener])


def application(workspace: Workspace, settings: Settings, *, upkeep_as: str | None = None) -> FastAPI:
    """Serves this workspace and every other of its server.

    `upkeep_as` names this server among those of a record. After a restart it takes its duties back at once.
    """
    workspaces = OpenWorkspaces(workspace)
    shared = workspace.server.parts() | {OpenWorkspaces: workspaces}
    mcp = McpRoute(lambda request: part_of(request, Agents))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with closing(workspaces):
            async with mcp.open(), upkeep(workspaces, settings, upkeep_as) if upkeep_as else nullcontext():
                yield

    app = create_app(lifespan)
    app.state.identities = workspace.server.sessions
    app.state.server_parts = shared
    app.state.parts_of = lambda workspace_id: shared | workspaces.get(workspace_id).parts()
    app.state.default_meter = workspaces.get(DEFAULT_WORKSPACE).meter
    app.state.public_url = None if settings.public_url == LOCAL_URL else settings.public_url
    app.router.routes.append(mcp.route)
    serve_pages(app, WORKBENCH_PAGES)
    guard(app, settings.allowed_hosts, settings.requests_per_minute)
    return app


def _load_samples(workspace: Workspace) -> None:
    try:
        workspace.library.load_samples_once(SYSTEM)
    except UnavailableError as error:
        logger.warning("The samples were not loaded: %s", error)


def _bound(host: str, port: int) -> socket.socket:
    """Bound before the slow part of starting, so that a port in use is reported at once."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    try:
        # On Windows this option would let two servers share the port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise UnavailableError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from error
    return listener


def _allow_many_files() -> None:
    """Each workspace holds about twenty open, and the usual limit of 1,024 is only a default."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))
