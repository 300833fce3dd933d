"""Reads the pages that a site lists."""

import gzip
import io
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError

import httpx
from defusedxml.ElementTree import fromstring

from grounded.knowledge.sources.web import Host
from grounded.knowledge.types import LARGEST_FILE, UnreachedError

MOST_PAGES = 50_000
MOST_SITEMAPS = 200

Pages = dict[httpx.URL, str]
"""Each with the time of its last change, if the site gives one."""


def find_pages(host: Host, url: httpx.URL) -> Pages:
    """From the sitemaps that robots.txt names, or else from one in a usual place. Empty if the site has none."""
    if named := [sitemap for text in host.robots.sitemaps if (sitemap := _address(url, text)) and host.holds(sitemap)]:
        return pages_in(host, named)
    for guess in dict.fromkeys([url.join(f"{url.path.rstrip('/')}/sitemap.xml"), url.join("/sitemap.xml")]):
        if host.allows(guess):
            reply = host.get(guess)
            if httpx.codes.is_server_error(reply.status):
                reply.require_success()
            if reply.status == httpx.codes.OK and (root := _parsed(reply.data)) is not None:
                return _pages_below(host, guess, root, {guess})
    return {}


def pages_in(host: Host, sitemaps: Sequence[httpx.URL], visited: set[httpx.URL] | None = None) -> Pages:
    """Raises if any sitemap is missing, since its pages would otherwise be taken for deleted."""
    visited = set() if visited is None else visited
    pages: Pages = {}
    for sitemap in (sitemap for sitemap in sitemaps if sitemap not in visited):
        visited.add(sitemap)
        root = _parsed(host.get(sitemap).require_success().data)
        if root is None:
            raise UnreachedError(f"{sitemap} is not a sitemap, or it is cut off.")
        pages |= _pages_below(host, sitemap, root, visited)
        if len(pages) > MOST_PAGES or len(visited) > MOST_SITEMAPS:
            raise UnreachedError(f"The site lists more than {MOST_PAGES:,} pages or {MOST_SITEMAPS} sitemaps.")
    return pages


def _pages_below(host: Host, sitemap: httpx.URL, root: Element, visited: set[httpx.URL]) -> Pages:
    listed = dict(_entries(sitemap, root))
    if root.tag.endswith("sitemapindex"):
        return pages_in(host, [inner for inner in listed if host.holds(inner)], visited)
    return listed


def _entries(sitemap: httpx.URL, root: Element) -> Iterator[tuple[httpx.URL, str]]:
    for entry in root:
        if url := _address(sitemap, entry.findtext("{*}loc", "")):
            yield url, entry.findtext("{*}lastmod", "").strip()


def _address(base: httpx.URL, text: str) -> httpx.URL | None:
    with suppress(httpx.InvalidURL, ValueError):
        return base.join(text.strip().partition("#")[0]) if text.strip() else None
    return None


def _parsed(data: bytes) -> Element | None:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_FILE)
        root = fromstring(data.lstrip())
    except (ParseError, ValueError, OSError, EOFError, zlib.error):
        return None
    return root if root.tag.endswith(("urlset", "sitemapindex")) else None
