"""The route of MCP over HTTP. The SDK would take a fifth of a server's start, so the first call loads it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

import anyio
from anyio.abc import TaskStatus
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from grounded.desk.agents.agents import Agents

if TYPE_CHECKING:
    from mcp.server.streamable_http_manager import StreamableHTTPASGIApp


class McpRoute:
    def __init__(self, agents_of: Callable[[Request], Agents]) -> None:
        # A GET would hold a stream open on which nothing is ever sent.
        self.route = Route("/mcp", self, methods=["POST"])
        self._agents_of = agents_of
        self._loading = anyio.Lock()
        self._app: ASGIApp | None = None

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """For the application's lifespan."""
        async with anyio.create_task_group() as self._tasks:
            try:
                yield
            finally:
                self._tasks.cancel_scope.cancel()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with self._loading:
            app = self._app = self._app or await self._tasks.start(self._serve)
        await app(scope, receive, send)

    async def _serve(self, task_status: TaskStatus[ASGIApp]) -> None:
        app = await anyio.to_thread.run_sync(self._load)
        async with app.session_manager.run():
            task_status.started(app)
            await anyio.sleep_forever()

    def _load(self) -> "StreamableHTTPASGIApp":
        from grounded.app.mcp.transports import over_http

        return over_http(self._agents_of)
