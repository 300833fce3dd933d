"""Lists one web page, or a help centre through its sitemap."""

import codecs
import json
import re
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
from grounded.knowledge.sources.sitemap import Survey
from grounded.knowledge.sources.types import Listing, Offer
from grounded.knowledge.sources.web import Host, WebReply
from grounded.knowledge.types import Content, FileReport, GoneError, UnreachedError

_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/pdf": ".pdf",
    "text/markdown": ".md",
    "text/csv": ".csv",
}
_SITEMAP = re.compile(r".*(?:\.xml|sitemap[^/]{0,100}\.txt)(?:\.gz)?", re.IGNORECASE)
_SIGN_IN = re.compile(
    r"/(?:log[-_]?[io]n|sign[-_]?in|sso|o?auth\w*|sessions?/new|unauthenticated)(?:[/.]|$)", re.IGNORECASE
)
_PASSWORD_FIELD = re.compile(rb"""<input[^<>]*type=["']?password""", re.IGNORECASE)


def site_listing(address: str, ignore: Sequence[str] = ()) -> Listing:
    """A sitemap gives its pages. Another address gives those listed below it, or itself if there are none."""
    if not is_web_address(address):
        raise NotFoundError(f"{address} is not a web address.")
    if "@" in address.split("/")[2]:
        raise NotFoundError("Only public pages are read. Leave the name and password out of the address.")
    try:
        url = httpx.URL(address)
        host = Host(url)
        is_sitemap = bool(_SITEMAP.fullmatch(url.path))
        survey = _survey(host, url, is_sitemap)
    except (UnreachedError, httpx.InvalidURL) as error:
        raise NotFoundError(f"{error} Nothing was removed.") from error
    top, pages = _as_folder(url), survey.pages
    passed_over = [
        FileReport(filename=sitemap, status="skipped", message=f"{cause} No page was removed.")
        for sitemap, cause in survey.unread.items()
    ]
    if is_sitemap and not any(map(host.holds, pages)) and not survey.unread:
        raise NotFoundError(f"{address} lists no page on its own host. Nothing was removed.")
    if not is_sitemap and not any(host.holds(page) and _as_folder(page) != top for page in pages):
        # A sitemap that has gone missing must not empty the help centre, so one page replaces nothing.
        return Listing([] if survey.unread else [_offer(host, url, "")], passed_over)
    ignored = ignore_rules(ignore)
    offers = {}
    for page, changed_at in pages.items():
        if not host.holds(page):
            passed_over.append(FileReport(filename=str(page), status="skipped", message="It is on another host."))
        elif not host.allows(page):
            passed_over.append(FileReport(filename=_name(page), status="skipped", message="robots.txt forbids it."))
        elif not ignored.match_file(_name(page)):
            offers[_name(page)] = _offer(host, page, changed_at)
    return Listing(list(offers.values()), passed_over, replaces=None if survey.unread else lambda _: True)


def _survey(host: Host, url: httpx.URL, is_sitemap: bool) -> Survey:
    survey = Survey(host, lambda page: is_sitemap or _as_folder(page).startswith(_as_folder(url)))
    if is_sitemap:
        survey.read([url])
    elif not url.query and suffix_of(url.path) not in READABLE:
        survey.find(url)
    return survey


def _as_folder(url: httpx.URL) -> str:
    return url.path.rstrip("/") + "/"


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
    _require_the_page(page, reply)
    validators = {"If-None-Match": reply.headers.get("ETag"), "If-Modified-Since": reply.headers.get("Last-Modified")}
    stamp = json.dumps([changed_at, {name: value for name, value in validators.items() if value}])
    media_type, _, charset = reply.headers.get("Content-Type", "text/html").lower().partition(";")
    suffix = _SUFFIXES.get(media_type.strip()) or suffix_of(reply.url.path) or ".txt"
    data = reply.data
    if "charset=" in charset and suffix == ".html":
        # The header outranks what the page says of itself, and a byte-order mark is how to pass that on.
        data = codecs.BOM_UTF8 + decoded(data, charset.partition("charset=")[2].strip('"; ')).encode()
    return Content(data, stamp, suffix)


def _require_the_page(page: httpx.URL, reply: WebReply) -> None:
    if reply.status == httpx.codes.GONE:
        raise GoneError("The site says that the page is gone for good (status 410).")
    reply.require_success()
    if _as_folder(reply.url) == _as_folder(page):
        return
    if _PASSWORD_FIELD.search(reply.data) or (_SIGN_IN.search(reply.url.path) and not _SIGN_IN.search(page.path)):
        raise UnreachedError(f"It leads to a sign-in page, {reply.url.path}. Only public pages are read.")
    if reply.url.path == "/" and not page.path.startswith("/index."):
        raise UnreachedError("It leads to the site's front page. Check that the article still exists.")
