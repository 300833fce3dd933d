"""The server over Streamable HTTP and over stdio."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import cache
from typing import TYPE_CHECKING, cast

import anyio
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp
from mcp.server.transport_security import TransportSecuritySettings

from grounded.app.mcp.server import Call, create_server
from grounded.core.errors import GroundedError

if TYPE_CHECKING:
    from starlette.requests import Request

    from grounded.desk.agents.agents import Agents


def over_http(agents_of: Callable[[Request], Agents]) -> StreamableHTTPASGIApp:
    """Its session manager must be running before it is called."""

    async def connect(call: Call) -> Agents:
        return agents_of(cast("Request", call.request_context.request))

    server = create_server(connect)
    server.streamable_http_app(
        json_response=True,
        stateless_http=True,
        # The application checks Host and Origin for every route, and knows the team's own host names.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
    # Mounting the SDK's whole app would serve /mcp/mcp.
    return StreamableHTTPASGIApp(server.session_manager)


async def over_stdio(open_agents: Callable[[], AbstractContextManager[Agents]]) -> None:
    """Opens the workspace behind the handshake. If that fails, each call tries again and reports the cause."""
    resources = ExitStack()
    opening = anyio.Lock()

    @cache
    def opened() -> Agents:
        return resources.enter_context(open_agents())

    async def connect(_: Call | None = None) -> Agents:
        async with opening:
            return await anyio.to_thread.run_sync(opened, abandon_on_cancel=True)

    async def prepare() -> None:
        with suppress(GroundedError):
            await connect()

    with resources:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(prepare)
            await create_server(connect).run_stdio_async()
            tasks.cancel_scope.cancel()
