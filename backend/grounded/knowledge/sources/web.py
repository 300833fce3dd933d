"""Fetches from one host, as a polite visitor."""

import ipaddress
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

import httpx
from protego import Protego

from grounded.knowledge.sources.listing import TOO_LARGE
from grounded.knowledge.types import LARGEST_FILE, UnreachedError

AGENT = "GroundedSupport"
SECONDS_BETWEEN_REQUESTS = 0.25
LONGEST_WAIT = 60
SECONDS_A_PAGE = 60
MOST_REDIRECTS = 5
# The waits, in seconds, after a 429 that names none. One more 429 after them ends the reading.
BACKING_OFF = (1, 4)


class ElsewhereError(UnreachedError):
    """The address leads to a host that is not read."""


class _RedirectLoopError(UnreachedError):
    pass


@dataclass(frozen=True)
class WebReply:
    url: httpx.URL
    status: int
    headers: httpx.Headers
    data: bytes

    def require_success(self) -> "WebReply":
        if self.status != httpx.codes.OK:
            raise UnreachedError(f"{self.url} answered with status {self.status}. Check that it is public.")
        return self


class Host:
    def __init__(self, home: httpx.URL) -> None:
        self._home = home
        self._pause = SECONDS_BETWEEN_REQUESTS
        self._next_request = 0.0
        self._tls = httpx.create_ssl_context()
        self._refusal: str | None = None
        self.robots = Protego.parse("")
        # RFC 9309 follows five redirects to any host, reads a missing file as leave to go on, and a failure as a ban.
        with suppress(_RedirectLoopError):
            robots = self.get(home.join("/robots.txt"), also_from=lambda _: True)
            if httpx.codes.is_server_error(robots.status):
                robots.require_success()
            if httpx.codes.is_success(robots.status):
                self.robots = Protego.parse(robots.data.decode("utf-8-sig", errors="replace"))
        self._pause = min(max(self._pause, self.robots.crawl_delay(AGENT) or 0), LONGEST_WAIT)
        self._next_request = time.monotonic() + self._pause

    def holds(self, url: httpx.URL) -> bool:
        """An address may move between http and https, but not to another name or port."""
        return url.scheme in ("http", "https") and origin_of(url) == origin_of(self._home)

    def allows(self, url: httpx.URL) -> bool:
        return bool(self.robots.can_fetch(str(url), AGENT))

    def get(
        self,
        url: httpx.URL,
        headers: Mapping[str, str] | None = None,
        also_from: Callable[[httpx.URL], bool] = lambda _: False,
    ) -> WebReply:
        """`also_from` admits addresses on other hosts."""
        for _ in range(MOST_REDIRECTS + 1):
            if not self.holds(url) and not (also_from(url) and may_lead_to(self._home, url)):
                raise ElsewhereError(f"It leads to {url}, on another host. To read that, ingest its address.")
            if self.holds(url) and not self.allows(url):
                raise UnreachedError(f"The site's robots.txt does not allow reading {url}.")
            reply = self._patient_request(url, headers or {})
            if reply.status not in (301, 302, 303, 307, 308) or "Location" not in reply.headers:
                return reply
            url = url.join(reply.headers["Location"])
        raise _RedirectLoopError(f"{url} redirects too many times.")

    def _patient_request(self, url: httpx.URL, headers: Mapping[str, str]) -> WebReply:
        """Waits as the site asks. If that is too long, or does not help, nothing more is requested in this sync."""
        waits = iter(BACKING_OFF)
        while not self._refusal:
            reply = self._request(url, headers)
            asked = _seconds_to_wait(reply.headers.get("Retry-After", ""))
            if reply.status != 429 and (reply.status != 503 or asked is None):
                return reply
            usual = next(waits, None)
            if usual is None or (asked or 0) > LONGEST_WAIT:
                when = f"in {asked:,.0f} seconds" if asked else "later"
                self._refusal = f"The site asked for fewer requests (status {reply.status}). Sync it again {when}."
            else:
                self._next_request = time.monotonic() + max(usual if asked is None else asked, self._pause)
        raise UnreachedError(self._refusal)

    def _request(self, url: httpx.URL, headers: Mapping[str, str]) -> WebReply:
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
        return WebReply(url, reply.status_code, reply.headers, bytes(data))


def origin_of(url: httpx.URL) -> tuple[str, int | None]:
    return url.host, url.port


def may_lead_to(home: httpx.URL, url: httpx.URL) -> bool:
    """A public site may not name an address of this machine or of its network."""
    return url.scheme in ("http", "https") and (_is_private(home.host) or not _is_private(url.host))


def _is_private(host: str) -> bool:
    with suppress(ValueError):
        return not ipaddress.ip_address(host).is_global
    # No public name has one label, or ends in a number as "127.1" does.
    name, _, ending = host.rstrip(".").rpartition(".")
    return not name or ending[:1].isdigit() or ending in ("localhost", "local", "internal")


def _seconds_to_wait(retry_after: str) -> float | None:
    if retry_after.isdecimal():
        return float(retry_after)
    date = parsedate_tz(retry_after)
    return max(mktime_tz(date) - time.time(), 0) if date else None
