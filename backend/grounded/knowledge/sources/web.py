"""Fetches from one host, as a polite visitor."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

import httpx
from protego import Protego

from grounded.knowledge.sources.listing import TOO_LARGE
from grounded.knowledge.types import LARGEST_FILE, UnreachedError

AGENT = "GroundedSupport"
SECONDS_BETWEEN_REQUESTS = 0.25
LONGEST_WAIT = 60
SECONDS_A_PAGE = 60
MOST_REDIRECTS = 5


@dataclass(frozen=True)
class Fetched:
    url: httpx.URL
    status: int
    headers: httpx.Headers
    data: bytes

    def require_success(self) -> "Fetched":
        if self.status != httpx.codes.OK:
            raise UnreachedError(f"{self.url} answered with status {self.status}. Check that it is public.")
        return self


class Host:
    def __init__(self, home: httpx.URL) -> None:
        self._home = home
        self._pause = SECONDS_BETWEEN_REQUESTS
        self._next_request = 0.0
        self._tls = httpx.create_ssl_context()
        self.robots = Protego.parse("")
        robots = self.get(home.join("/robots.txt"))
        # The standard reads a missing file as leave to go on, and a server's failure as a ban.
        if not httpx.codes.is_client_error(robots.status) or robots.status == httpx.codes.TOO_MANY_REQUESTS:
            self.robots = Protego.parse(robots.require_success().data.decode("utf-8-sig", errors="replace"))
        self._pause = min(max(self._pause, self.robots.crawl_delay(AGENT) or 0), LONGEST_WAIT)
        self._next_request = time.monotonic() + self._pause

    def holds(self, url: httpx.URL) -> bool:
        """An address may move between http and https, but not to another name or port."""
        return url.scheme in ("http", "https") and (url.host, url.port) == (self._home.host, self._home.port)

    def allows(self, url: httpx.URL) -> bool:
        return bool(self.robots.can_fetch(str(url), AGENT))

    def get(self, url: httpx.URL, headers: Mapping[str, str] | None = None) -> Fetched:
        for _ in range(MOST_REDIRECTS + 1):
            if not self.holds(url):
                raise UnreachedError(f"It leads to {url}, on another host. To read that, ingest its address.")
            if not self.allows(url):
                raise UnreachedError(f"The site's robots.txt does not allow reading {url}.")
            reply = self._request(url, headers or {})
            wait = reply.headers.get("Retry-After", "")
            if reply.status in (429, 503) and wait.isdecimal() and int(wait) <= LONGEST_WAIT:
                self._next_request = time.monotonic() + int(wait)
            elif reply.status in (301, 302, 303, 307, 308) and "Location" in reply.headers:
                url = url.join(reply.headers["Location"])
            else:
                return reply
        raise UnreachedError(f"{url} redirects, or asks to wait, too many times.")

    def _request(self, url: httpx.URL, headers: Mapping[str, str]) -> Fetched:
        time.sleep(max(0, self._next_request - time.monotonic()))
        deadline, data = time.monotonic() + SECONDS_A_PAGE, bytearray()
        try:
            with httpx.stream(
                "GET", url, headers={"User-Agent": AGENT, **headers}, timeout=20, verify=self._tls
            ) as reply:
                for piece in reply.iter_bytes():
                    data += piece
                    if len(data) > LARGEST_FILE:
                        raise UnreachedError(TOO_LARGE)
                    if time.monotonic() > deadline:
                        raise UnreachedError(f"{url} took more than {SECONDS_A_PAGE} seconds to arrive.")
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise UnreachedError(f"{url} could not be fetched: {error or type(error).__name__}.") from error
        finally:
            self._next_request = time.monotonic() + self._pause
        return Fetched(url, reply.status_code, reply.headers, bytes(data))
