"""Reads the pages that a site lists, as sitemaps.org describes."""

import gzip
import io
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from xml.etree.ElementTree import ParseError

import httpx
from defusedxml.ElementTree import fromstring

from grounded.knowledge.sources.web import ElsewhereError, Host, WebReply, origin_of
from grounded.knowledge.types import LARGEST_FILE, UnreachedError

MOST_PAGES = 50_000
MOST_SITEMAPS = 1_000


@dataclass(frozen=True)
class _Sitemap:
    url: httpx.URL
    entries: dict[httpx.URL, str]
    is_index: bool


@dataclass
class Survey:
    """Gathers the wanted pages of a site. Raises if a sitemap is missing, or its pages would be taken for deleted."""

    host: Host
    is_wanted: Callable[[httpx.URL], bool]
    pages: dict[httpx.URL, str] = field(default_factory=dict)
    """Each with the time of its last change, if the site gives one."""
    unread: dict[str, str] = field(default_factory=dict)
    """Why a sitemap was not read, by its address. While there is any, a page that is not listed may still exist."""
    _visited: set[httpx.URL] = field(default_factory=set)

    def find(self, url: httpx.URL) -> None:
        """From the sitemaps that robots.txt names, or else from one in a usual place."""
        named = [sitemap for text in self.host.robots.sitemaps if (sitemap := _address(url, text))]
        # Another host is asked only when the site's own has nothing better.
        if any(map(self.host.holds, named)):
            self.read(named)
        for guess in dict.fromkeys([url.join(f"{url.path.rstrip('/')}/sitemap.xml"), url.join("/sitemap.xml")]):
            if not self.pages and guess not in self._visited and self.host.allows(guess):
                self._try(guess)
        if not self.pages:
            self.read(named)

    def read(self, sitemaps: Sequence[httpx.URL], index: _Sitemap | None = None) -> None:
        """What the site itself names may lie on another host, such as a CDN. What an index names must lie with it."""
        for url in (url for url in sitemaps if url not in self._visited):
            if len(self._visited) >= MOST_SITEMAPS:
                self.unread[str(url)] = (
                    f"The site has more than {MOST_SITEMAPS:,} sitemaps, and the rest were not read."
                )
                return
            self._visited.add(url)
            try:
                reply = self.host.get(
                    url, also_from=lambda other: not index or origin_of(other) == origin_of(index.url)
                )
            except ElsewhereError:
                self.unread[str(url)] = "This sitemap has moved to another host, and was not read."
                continue
            if not (sitemap := _parsed(reply.require_success())):
                raise UnreachedError(f"{url} is not a sitemap, or it is cut off.")
            self._take(sitemap)

    def _try(self, guess: httpx.URL) -> None:
        with suppress(ElsewhereError):
            reply = self.host.get(guess, also_from=lambda _: True)
            if httpx.codes.is_server_error(reply.status):
                reply.require_success()
            if reply.status == httpx.codes.OK and (sitemap := _parsed(reply)):
                self._visited.add(guess)
                self._take(sitemap)

    def _take(self, sitemap: _Sitemap) -> None:
        if sitemap.is_index:
            self.read(sorted(sitemap.entries, key=lambda inner: not self.is_wanted(inner)), sitemap)
            return
        self.pages |= {page: changed_at for page, changed_at in sitemap.entries.items() if self.is_wanted(page)}
        if len(self.pages) > MOST_PAGES:
            raise UnreachedError(f"The site lists more than {MOST_PAGES:,} pages there. Ingest a part of it.")


def _parsed(reply: WebReply) -> _Sitemap | None:
    data = reply.data
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_FILE)
        data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
        if data.startswith((b"http://", b"https://")):
            kind, listed = "urlset", [(line, "") for line in data.decode().splitlines()]
        else:
            root = fromstring(data)
            kind, listed = root.tag, [(one.findtext("{*}loc", ""), one.findtext("{*}lastmod", "")) for one in root]
    except (ParseError, ValueError, OSError, EOFError, zlib.error):
        return None
    entries = {url: changed_at.strip() for text, changed_at in listed if (url := _address(reply.url, text))}
    is_index = kind.endswith("sitemapindex")
    return _Sitemap(reply.url, entries, is_index) if is_index or kind.endswith("urlset") else None


def _address(base: httpx.URL, text: str) -> httpx.URL | None:
    with suppress(httpx.InvalidURL, ValueError):
        return base.join(text.strip().partition("#")[0]) if text.strip() else None
    return None
