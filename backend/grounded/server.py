"""The running server: the API, the pages and MCP on one port, and the upkeep behind them."""

import logging
import socket
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from functools import partial

import anyio
import uvicorn
from fastapi import FastAPI

from grounded.adapters import relay
from grounded.adapters.logs import log_as_json
from grounded.adapters.sources.watch import changes
from grounded.api.app import create_app
from grounded.api.guards import guard
from grounded.api.origins import require_account_beyond_loopback
from grounded.api.pages import serve_pages
from grounded.domain.callers import COMMAND_LINE, SYSTEM
from grounded.domain.errors import GroundedError, UnavailableError
from grounded.domain.verdicts import Question
from grounded.mcp_server.transports import over_http
from grounded.resources import WORKBENCH_PAGES
from grounded.settings import Settings
from grounded.wiring import open_workbench
from grounded.workbench.library.upkeep import keep_up
from grounded.workbench.workbench import Workbench

RETENTION_SECONDS = 3600
GAP_GROUPING_SECONDS = 60
SHUTDOWN_SECONDS = 5

logger = logging.getLogger(__name__)


def run(settings: Settings, host: str, port: int, *, samples: bool) -> None:
    log_as_json()
    with open_workbench(settings, keeps_index=True) as workbench:
        require_account_beyond_loopback(host, settings.allowed_hosts, accounts_exist=workbench.accounts.exist())
        with _bound(host, port) as listener:
            # In a thread that does not outlive the server: a first download can take minutes.
            threading.Thread(target=workbench.models.load, daemon=True).start()
            if samples:
                _load_samples(workbench)
            _attempt(workbench.index.warm)
            config = uvicorn.Config(
                application(workbench, settings, upkeep=True),
                log_config=None,
                access_log=False,
                server_header=False,
                timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            )
            listener.listen(config.backlog)
            address = f"[{host}]" if ":" in host else host
            print(f"Grounded Support is at http://{address}:{port}", flush=True)
            uvicorn.Server(config).run([listener])


def application(workbench: Workbench, settings: Settings, *, upkeep: bool = False) -> FastAPI:
    mcp_route, mcp_sessions = over_http(workbench.agents)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with mcp_sessions.run(), _upkeep(workbench, settings) if upkeep else nullcontext():
            yield

    app = create_app(lifespan)
    app.state.workbench = workbench
    app.router.routes.append(mcp_route)
    serve_pages(app, WORKBENCH_PAGES)
    guard(app, settings.allowed_hosts, settings.requests_per_minute)
    return app


@asynccontextmanager
async def _upkeep(workbench: Workbench, settings: Settings) -> AsyncIterator[None]:
    async with anyio.create_task_group() as tasks:
        watch = changes if settings.watch_folders else None
        tasks.start_soon(anyio.to_thread.run_sync, keep_up, workbench.library, watch)
        tasks.start_soon(_repeat, workbench.erasure.apply_retention, RETENTION_SECONDS)
        tasks.start_soon(_repeat, workbench.gaps.group, GAP_GROUPING_SECONDS)
        tasks.start_soon(relay.listen, settings.relay_path, partial(_relayed, workbench))
        if not workbench.ask.always_quotes:
            tasks.start_soon(workbench.writer.warm_up)
        try:
            yield
        finally:
            workbench.library.jobs.closing.set()
            tasks.cancel_scope.cancel()


async def _relayed(workbench: Workbench, request: bytes) -> bytes:
    answer = await workbench.ask.answer(Question.model_validate_json(request), COMMAND_LINE)
    return answer.model_dump_json().encode()


def _load_samples(workbench: Workbench) -> None:
    try:
        workbench.library.load_samples_once(SYSTEM)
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


async def _repeat(job: Callable[[], object], seconds: float) -> None:
    while True:
        await anyio.to_thread.run_sync(_attempt, job)
        await anyio.sleep(seconds)


def _attempt(job: Callable[[], object]) -> None:
    """Upkeep that fails is tried again later, and never takes the server down."""
    try:
        job()
    except GroundedError as error:
        logger.warning("%s did not finish: %s", job.__qualname__, error)
    except Exception:
        logger.exception("%s failed", job.__qualname__)
