"""The running server: the API, the pages and MCP on one port, and the upkeep behind them."""

import logging
import socket
import sys
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from functools import partial

import anyio
import uvicorn
from fastapi import FastAPI

from grounded.app.api import create_app
from grounded.app.mcp.transports import over_http
from grounded.app.pages import serve_pages
from grounded.app.settings import Settings
from grounded.app.wiring import open_workspace
from grounded.app.workspace import Workspace
from grounded.core.callers import COMMAND_LINE, SYSTEM
from grounded.core.errors import GroundedError, UnavailableError
from grounded.core.resources import WORKBENCH_PAGES
from grounded.inbox.channels.unconnected import SAMPLES
from grounded.inbox.samples import sample_tickets
from grounded.knowledge.library.upkeep import keep_up
from grounded.knowledge.sources.watch import changes
from grounded.platform import relay
from grounded.platform.http.guards import guard
from grounded.platform.http.origins import require_account_beyond_loopback
from grounded.platform.logs import log_as_json
from grounded.verdict.types import Question

RETENTION_SECONDS = 3600
GAP_GROUPING_SECONDS = 60
DRAFTING_SECONDS = 0.5
NOTICE_SECONDS = 5
SHUTDOWN_SECONDS = 5

logger = logging.getLogger(__name__)


def run(settings: Settings, host: str, port: int, *, samples: bool, tickets: bool = False) -> None:
    log_as_json()
    with open_workspace(settings, keeps_index=True) as workspace:
        require_account_beyond_loopback(host, settings.allowed_hosts, accounts_exist=workspace.server.accounts.exist())
        with _bound(host, port) as listener:
            # In a thread that does not outlive the server: a first download can take minutes.
            threading.Thread(target=workspace.server.models.load, daemon=True).start()
            if samples:
                _load_samples(workspace)
            if tickets:
                workspace.inbox.arrivals.take(SAMPLES, sample_tickets(workspace.inbox.clock()), SYSTEM)
            with _surviving("Warming the indexes"):
                workspace.index.warm()
            config = uvicorn.Config(
                application(workspace, settings, upkeep_as=f"{socket.gethostname()}:{port}"),
                log_config=None,
                access_log=False,
                server_header=False,
                timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            )
            listener.listen(config.backlog)
            address = f"[{host}]" if ":" in host else host
            print(f"Grounded Support is at http://{address}:{port}", flush=True)
            uvicorn.Server(config).run([listener])


def application(workspace: Workspace, settings: Settings, *, upkeep_as: str | None = None) -> FastAPI:
    """`upkeep_as` names this server among those of a record. After a restart it takes its duties back at once."""
    mcp_route, mcp_sessions = over_http(workspace.agents)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with mcp_sessions.run(), _upkeep(workspace, settings, upkeep_as) if upkeep_as else nullcontext():
            yield

    app = create_app(lifespan)
    app.state.server, app.state.parts = workspace.server, workspace.parts()
    app.router.routes.append(mcp_route)
    serve_pages(app, WORKBENCH_PAGES)
    guard(app, settings.allowed_hosts, settings.requests_per_minute)
    return app


@asynccontextmanager
async def _upkeep(workspace: Workspace, settings: Settings, server: str) -> AsyncIterator[None]:
    async with anyio.create_task_group() as tasks:
        watch = changes if settings.watch_folders else None
        tasks.start_soon(anyio.to_thread.run_sync, keep_up, workspace.library, watch)
        in_thread = partial(partial, anyio.to_thread.run_sync)
        tasks.start_soon(_repeat, "Retention", in_thread(workspace.erasure.apply_retention), RETENTION_SECONDS)
        tasks.start_soon(_repeat, "Grouping gaps", in_thread(workspace.gaps.group), GAP_GROUPING_SECONDS)
        tasks.start_soon(_repeat, "Drafting", partial(workspace.drafting.catch_up, server), DRAFTING_SECONDS)
        tasks.start_soon(_repeat, "Notifying", in_thread(workspace.notices.catch_up, server), NOTICE_SECONDS)
        for name, channel in workspace.polling.channels.items():
            tasks.start_soon(
                _repeat, f"Polling {name}", in_thread(workspace.polling.poll, name, server), channel.poll_seconds
            )
        tasks.start_soon(relay.listen, settings.relay_path, partial(_relayed, workspace))
        if not workspace.ask.always_quotes:
            tasks.start_soon(workspace.writer.warm_up)
        try:
            yield
        finally:
            workspace.library.jobs.closing.set()
            workspace.polling.closing.set()
            tasks.cancel_scope.cancel()


async def _relayed(workspace: Workspace, request: bytes) -> bytes:
    answer = await workspace.ask.answer(Question.model_validate_json(request), COMMAND_LINE)
    return answer.model_dump_json().encode()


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


async def _repeat(what: str, job: Callable[[], Awaitable[object]], seconds: float) -> None:
    while True:
        with _surviving(what):
            await job()
        await anyio.sleep(seconds)


@contextmanager
def _surviving(what: str) -> Iterator[None]:
    """Upkeep that fails is tried again later, and never takes the server down."""
    try:
        yield
    except GroundedError as error:
        logger.warning("%s did not finish: %s", what, error)
    except Exception:
        logger.exception("%s failed", what)
