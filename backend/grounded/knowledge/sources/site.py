"""Lists one web page, or a help centre through its sitemap."""

import codecs
import json
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import partial

import httpx

from grounded.core.errors import NotFoundError
from grounded.knowledge.addresses import is_web_address
from grounded.knowledge.formats.encodings import decoded
from grounded.knowledge.formats.suffixes import READABLE, suffix_of
from grounded.knowledge.sources.folder import ignore_rules
from grounded.knowledge.sources.listing import safe_name
from grounded.knowledge.sources.sitemap import Pages, find_pages, pages_in
from grounded.knowledge.sources.types import Listing, Offer
from grounded.knowledge.sources.web import Host
from grounded.knowledge.types import Content, FileReport, UnreachedError

_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/pdf": ".pdf",
    "text/markdown": ".md",
    "text/csv": ".csv",
}


def site_listing(address: str, ignore: Sequence[str] = ()) -> Listing:
    """A sitemap gives its pages. Another address gives those listed below it, or itself if there are none."""
    if not is_web_address(address):
        raise NotFoundError(f"{address} is not a web address.")
    if "@" in address.split("/")[2]:
        raise NotFoundError("Only public pages are read. Leave the name and password out of the address.")
    try:
        url = httpx.URL(address)
        host = Host(url)
        is_sitemap = url.path.lower().endswith((".xml", ".xml.gz"))
        pages = pages_in(host, [url]) if is_sitemap else _pages_below(host, url)
    except (UnreachedError, httpx.InvalidURL) as error:
        raise NotFoundError(f"{error} Nothing was removed.") from error
    if is_sitemap and not any(map(host.holds, pages)):
        raise NotFoundError(f"{address} lists no page on its own host. Nothing was removed.")
    if not pages:
        # A sitemap that has gone missing must not empty the help centre, so one page replaces nothing.
        return Listing([_offer(host, url, "")])
    ignored = ignore_rules(ignore)
    offers, passed_over = {}, []
    for page, changed_at in pages.items():
        if not host.holds(page):
            passed_over.append(FileReport(filename=str(page), status="skipped", message="It is on another host."))
        elif not host.allows(page):
            passed_over.append(FileReport(filename=_name(page), status="skipped", message="robots.txt forbids it."))
        elif not ignored.match_file(_name(page)):
            offers[_name(page)] = _offer(host, page, changed_at)
    return Listing(list(offers.values()), passed_over, replaces=lambda _: True)


def _pages_below(host: Host, url: httpx.URL) -> Pages:
    if url.query or suffix_of(url.path) in READABLE:
        return {}
    top = url.path.rstrip("/") + "/"
    pages = {page: changed_at for page, changed_at in find_pages(host, url).items() if f"{page.path}/".startswith(top)}
    return pages if any(host.holds(page) and page.path.rstrip("/") + "/" != top for page in pages) else {}


def _name(page: httpx.URL) -> str:
    return safe_name((page.path.strip("/") or "index") + (f"?{page.query.decode()}" if page.query else ""))


def _offer(host: Host, page: httpx.URL, changed_at: str) -> Offer:
    return Offer(_name(page), partial(_fetch, host, page, changed_at), url=str(page))


def _fetch(host: Host, page: httpx.URL, changed_at: str, known_stamp: str | None) -> Content | None:
    known_change, conditions = json.loads(known_stamp) if known_stamp else ("", {})
    # A page that gives only the day of its change may change again on that day.
    is_open_day = len(changed_at) == len("2000-01-01") and changed_at >= str(datetime.now(UTC).date() - timedelta(1))
    changed_at = "" if is_open_day else changed_at
    if changed_at and changed_at == known_change:
        return None
    # Last-Modified counts in whole seconds, so a change that the sitemap announces is fetched outright.
    reply = host.get(page, {} if changed_at and known_change else conditions)
    if reply.status == httpx.codes.NOT_MODIFIED and known_stamp:
        return None
    reply.require_success()
    validators = {"If-None-Match": reply.headers.get("ETag"), "If-Modified-Since": reply.headers.get("Last-Modified")}
    stamp = json.dumps([changed_at, {name: value for name, value in validators.items() if value}])
    media_type, _, charset = reply.headers.get("Content-Type", "text/html").lower().partition(";")
    suffix = _SUFFIXES.get(media_type.strip()) or suffix_of(reply.url.path) or ".txt"
    data = reply.data
    if "charset=" in charset and suffix == ".html":
        # The header outranks what the page says of itself, and a byte-order mark is how to pass that on.
        data = codecs.BOM_UTF8 + decoded(data, charset.partition("charset=")[2].strip('"; ')).encode()
    return Content(data, stamp, suffix)
