"""A web site on loopback, whose pages a test sets."""

import hashlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Site:
    """A page is its text, or a (status, headers) pair. `served` holds the (path, status) of each request."""

    def __init__(self):
        self.pages = {}
        self.served = []
        self.times = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def sitemap(self, paths, lastmod=None):
        changed = f"<lastmod>{lastmod}</lastmod>" if lastmod else ""
        urls = (path if path.startswith("http") else self.url + path for path in paths)
        entries = "".join(f"<url><loc>{url}</loc>{changed}</url>" for url in urls)
        return f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server.site
        page = site.pages.get(self.path, (404, {}))
        if isinstance(page, tuple):
            (status, headers), body = page, b""
        else:
            body = page if isinstance(page, bytes) else page.encode()
            headers = {"ETag": f'"{hashlib.sha256(body).hexdigest()}"', "Content-Type": "text/html"}
            status, body = (304, b"") if self.headers["If-None-Match"] == headers["ETag"] else (200, body)
        site.served.append((self.path, status))
        site.times.append(time.monotonic())
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
