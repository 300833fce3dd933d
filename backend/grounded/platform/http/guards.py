"""What every request passes before a route, /mcp included, sees it.

These are plain ASGI middleware, which hand on each piece of a streamed response as it comes.
"""

import logging
import time
import uuid
from collections import defaultdict
from contextlib import nullcontext
from functools import partial

from anyio import CapacityLimiter
from fastapi import FastAPI, HTTPException, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware.errors import ServerErrorMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from grounded.core.callers import LOCAL_IDENTITY
from grounded.core.errors import GroundedError, InvalidInputError, TooLargeError
from grounded.platform.http.access import authenticate, enter_workspace, named_workspace
from grounded.platform.http.errors import error_response
from grounded.platform.http.origins import check_host, check_origin, host_names
from grounded.platform.limits import RateLimit
from grounded.platform.logs import request_id
from grounded.platform.meter import Meter

MEGABYTE = 1024 * 1024
# Room for the longest question with every character escaped.
BODY_BYTES = 2 * MEGABYTE
LARGER_BODY_BYTES = {
    **dict.fromkeys(("/api/upload", "/api/suggestions/import", "/api/trials"), 500 * MEGABYTE),
    "/api/tickets": 25 * MEGABYTE,
}
# Each holds one of the threads that serve every workspace, for as long as its files take to read.
LARGER_REQUESTS_AT_ONCE = 4

# All else is a static page or the health check.
GUARDED_PATHS = ("api", "mcp", "metrics")
SIGN_IN_PATH = "/api/session"
# These need no workspace, so that someone with several can call them before choosing one.
SERVER_PATHS = (SIGN_IN_PATH, "/api/tokens", "/api/workspaces")

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

logger = logging.getLogger(__name__)


def guard(app: FastAPI, allowed_hosts: str, requests_per_minute: int) -> None:
    rate = RateLimit(requests_per_minute, 60, f"The limit is {requests_per_minute} requests a minute.")
    app.add_middleware(Admission, allowed_hosts=host_names(allowed_hosts), rate=rate)
    # The application's own handler of last resort lies outside all middleware, so its reply would lack a request id.
    app.add_middleware(ServerErrorMiddleware, handler=app.exception_handlers[Exception])
    app.add_middleware(Envelope)


class Envelope:
    """Gives every response the security headers and a request id, and logs it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        this_request = uuid.uuid4().hex
        request_id.set(this_request)
        started = time.monotonic()
        status = 500

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = MutableHeaders(scope=message)
                headers.update({**SECURITY_HEADERS, "X-Request-ID": this_request})
                if _is_guarded(scope):
                    headers.setdefault("Cache-Control", "no-store")
            await send(message)

        try:
            await self._app(scope, receive, send_with_headers)
        finally:
            _log(Request(scope), status, time.monotonic() - started)


class Admission:
    """Refuses a request before its body is read. A new route is closed whether or not it asks for a role."""

    def __init__(self, app: ASGIApp, allowed_hosts: frozenset[str], rate: RateLimit) -> None:
        self._app = app
        self._allowed_hosts = allowed_hosts
        self._rate = rate
        self._larger: dict[object, CapacityLimiter] = defaultdict(partial(CapacityLimiter, LARGER_REQUESTS_AT_ONCE))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        try:
            await self._admit(request)
            receive = _limited(request, receive)
        except GroundedError as error:
            return await error_response(error)(scope, receive, send)
        path = scope["path"]
        async with self._larger[request.state.workspace, path] if path in LARGER_BODY_BYTES else nullcontext():
            return await self._app(scope, receive, send)

    async def _admit(self, request: Request) -> None:
        check_host(request.headers, self._allowed_hosts)
        if not _is_guarded(request.scope):
            return
        check_origin(request.headers, self._allowed_hosts)
        if "\0" in request.scope["path"] or b"%00" in request.scope["query_string"]:
            raise InvalidInputError("The address holds a NUL character.")
        if request.scope["path"] != SIGN_IN_PATH:
            await run_in_threadpool(self._let_in, request)

    def _let_in(self, request: Request) -> None:
        identity = authenticate(request)
        if identity != LOCAL_IDENTITY or "Origin" in request.headers:
            self._rate.spend(identity.name)
        if named_workspace(request) or not request.scope["path"].startswith(SERVER_PATHS):
            enter_workspace(request)


def _is_guarded(scope: Scope) -> bool:
    return scope["path"].lstrip("/").partition("/")[0] in GUARDED_PATHS


def _limited(request: Request, receive: Receive) -> Receive:
    """Starlette's own limit answers in plain text that does not name the limit."""
    limit = LARGER_BODY_BYTES.get(request.scope["path"], BODY_BYTES)
    too_large = f"This request may hold up to {limit // MEGABYTE} MB."
    if int(request.headers.get("Content-Length", 0)) > limit:
        raise TooLargeError(too_large)
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            # FastAPI turns any other exception from reading a body into a 400.
            raise HTTPException(413, too_large)
        return message

    return receive_within_limit


def _log(request: Request, status: int, seconds: float) -> None:
    # The route's template, because a path or a query can hold what somebody typed.
    route = getattr(request.scope.get("route"), "path", None) or "other"
    identity = getattr(request.state, "identity", None)
    meter: Meter = request.state.parts[Meter] if hasattr(request.state, "parts") else request.app.state.default_meter
    fields = {
        "method": request.method,
        "route": route,
        "status": status,
        "seconds": round(seconds, 3),
        "caller": identity and identity.name,
        "workspace": getattr(request.state, "workspace", None),
    }
    logger.info("request", extra={"fields": fields})
    meter.count_request(route, status)
