import socket
from pathlib import Path

import anyio

from grounded.platform import relay


def test_a_running_server_replies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path("relay")

    async def shout(request):
        return request.upper()

    async def exchange():
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(relay.listen, path, shout)
            while not (reply := await anyio.to_thread.run_sync(relay.send, path, b"question")):
                await anyio.sleep(0.01)
            tasks.cancel_scope.cancel()
        return reply

    assert anyio.run(exchange) == b"QUESTION"


def test_a_frozen_server_is_given_up_before_it_is_sent_the_question(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(relay, "GREETING_SECONDS", 0.05)
    with socket.create_server("relay", family=socket.AF_UNIX) as frozen:
        assert relay.send(Path("relay"), b"question") == b""
        with frozen.accept()[0] as woken:
            assert woken.recv(100) == b""
