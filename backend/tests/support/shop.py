"""A service on loopback for the team's HTTP tools to call."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Received:
    method: str
    path: str
    headers: dict
    body: str


class Shop(ThreadingHTTPServer):
    """Keeps every request, and replies with `reply(handler)`. A reply can wait for `closing` to hang."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.received = []
        self.closing = threading.Event()
        self.reply = lambda handler: handler.send(200, b'{"status": "shipped"}')

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.received.append(Received(self.command, self.path, headers, body))
        with suppress(ConnectionError):
            self.server.reply(self)

    def do_PUT(self):
        self.do_GET()

    def do_POST(self):
        self.do_GET()

    def send(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"content-length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def tools_file(folder, url, *, extra=""):
    """Declares `look_up_order`, with the `extra` keys, and `open_ticket`."""
    path = folder / "tools.toml"
    path.write_text(f"""
        [look_up_order]
        description = "Looks up an order."
        method = "GET"
        url = "{url}/orders/{{order}}?note={{note}}&key=${{SHOP_KEY}}"
        headers = {{ Authorization = "Bearer ${{SHOP_KEY}}" }}
        arguments = {{ order = {{}}, note = {{ default = "" }} }}
        suggest = {{ pattern = 'order #?(?P<order>\\d+)', reason = "The message names an order." }}
        {extra}

        [open_ticket]
        description = "Opens a ticket."
        method = "POST"
        url = "{url}/tickets"
        body = {{ ticket = {{ subject = "Support: {{subject}}", priority = "{{priority}}", tags = ["handed-off"] }} }}
        arguments.subject = {{ max_length = 40 }}
        arguments.priority = {{ type = "integer", minimum = 1, maximum = 4, default = 3 }}
        suggest = {{ when_handed_off = true, arguments = {{ subject = "{{question}}" }}, reason = "Unanswered." }}
    """)
    return path
