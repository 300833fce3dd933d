"""A socket file on which a running server answers `grounded ask`, which then need not load the models.

Only its owner can reach the socket, so it needs no account. Whenever it fails, the command does the work itself.
"""

import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from anyio.abc import SocketStream

GREETING = b"\n"
GREETING_SECONDS = 5
REPLY_SECONDS = 600


def send(path: Path, request: bytes) -> bytes:
    """The server's reply; empty when there is no server or it gave none."""
    if sys.platform == "win32":
        return b""
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(GREETING_SECONDS)
            connection.connect(str(path))
            # The kernel connects even to a frozen server, which would answer the question when it woke.
            if connection.recv(len(GREETING)) != GREETING:
                return b""
            connection.settimeout(REPLY_SECONDS)
            connection.sendall(request)
            connection.shutdown(socket.SHUT_WR)
            with connection.makefile("rb") as reply:
                return reply.read()
    except OSError:
        return b""


async def listen(path: Path, reply_to: Callable[[bytes], Awaitable[bytes]]) -> None:
    """Serves until it is cancelled, or returns at once where there can be no such socket."""
    import anyio

    async def serve(stream: "SocketStream") -> None:
        # Whatever goes wrong here, the command meets it again in its own process and reports it there.
        with suppress(Exception):
            async with stream:
                with anyio.fail_after(REPLY_SECONDS):
                    await stream.send(GREETING)
                    request = b"".join([piece async for piece in stream])
                    if request:
                        await stream.send(await reply_to(request))

    if sys.platform == "win32":
        return
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            async with await anyio.create_unix_listener(path, mode=0o600) as listener:
                await listener.serve(serve)
        finally:
            path.unlink(missing_ok=True)
