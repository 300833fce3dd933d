"""Speaks Ollama's protocol, for the lies and faults that a real model will not produce on demand."""

import json
import select
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DONE = {"message": {"role": "assistant", "content": ""}, "done": True, "done_reason": "stop"}
STALL = threading.Event()
"""A step that never ends."""


class ScriptedOllama(ThreadingHTTPServer):
    """Answers each request with the next script, and with the last from then on.

    A step is a token (str), a line (dict), raw bytes, or an event to wait for.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.play([DONE])

    def play(self, *scripts):
        self.scripts = list(scripts)
        self.requests = []
        self.hung_up = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path != "/api/chat":
            self.send_error(404)
            return
        server.requests.append(request)
        script = server.scripts.pop(0) if len(server.scripts) > 1 else server.scripts[0]
        self.send_response(200)
        self.end_headers()
        with suppress(ConnectionError):
            for step in script:
                self._perform(step)

    def _perform(self, step):
        if isinstance(step, threading.Event):
            while not step.is_set():
                if select.select([self.connection], [], [], 0.02)[0]:
                    self.server.hung_up.set()
                    raise ConnectionError
            return
        if isinstance(step, str):
            step = {"message": {"role": "assistant", "content": step}, "done": False}
        self.wfile.write(step if isinstance(step, bytes) else json.dumps(step).encode() + b"\n")

    def log_message(self, *_):
        pass
