"""A document's title, and the address of its public article."""

import re
from pathlib import PurePosixPath
from urllib.parse import quote, urljoin, urlsplit

from grounded.knowledge.types import Extract

LONGEST_TITLE = 300
# Notion ends a filename with the page's id.
_COPY_MARK = re.compile(
    r"^copy of | [0-9a-f]{32}(?:_all)?$|(?:[-_ ]{1,9}copy(?: \d+)?)?(?: ?\(\d{1,2}\))?$", re.IGNORECASE
)
# A site generator publishes `billing/refunds.md` as `billing/refunds`, and `billing/index.md` as `billing/`.
_SOURCE_ENDING = re.compile(r"(?:(?:^|(?<=/))(?:_?index|readme))?\.(?:mdx?|markdown)$", re.IGNORECASE)


def title_of(extract: Extract, filename: str) -> str:
    from_name = re.sub(r"[-_\s]+", " ", _COPY_MARK.sub("", PurePosixPath(filename).stem)).strip()
    return (extract.title or from_name or filename)[:LONGEST_TITLE]


def is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False


def url_of(extract: Extract, filename: str, base_url: str | None) -> str | None:
    stated = (extract.url or "").strip()
    if is_web_address(stated):
        return stated
    if not base_url:
        return None
    base = base_url.rstrip("/") + "/"
    path = _SOURCE_ENDING.sub("", filename)
    if stated and ":" not in stated and not stated.startswith("//"):
        # A permalink starts at the site's root or at the base; a slug only renames the file.
        from_base = stated.removeprefix(urlsplit(base).path).lstrip("/")
        path = from_base if stated.startswith("/") else str(PurePosixPath(filename).parent / stated)
    return urljoin(base, "./" + quote(path))
