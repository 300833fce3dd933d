"""Lists the articles of a Zendesk Help Center."""

import codecs
from collections.abc import Sequence
from functools import partial
from html import escape

import httpx

from grounded.core.errors import GroundedError, NotFoundError
from grounded.knowledge.sources.folder import ignore_rules
from grounded.knowledge.sources.types import Listing, Offer
from grounded.knowledge.types import Content
from grounded.platform.zendesk import Json, Zendesk

# Only a whole source can be internal, so restricted articles are a source of their own, at the address with this.
RESTRICTED = "#restricted"


def help_center_listing(zendesk: Zendesk, address: str, ignore: Sequence[str]) -> Listing:
    """Always the whole list, since only that shows which articles have been archived."""
    locale = httpx.URL(address).path.strip("/").split("/")[1:2]
    try:
        pages = list(zendesk.pages("/".join(["help_center", *locale, "articles"])))
    except GroundedError as error:
        raise NotFoundError(f"{error} Nothing was removed.") from error
    published = (article for page in pages for article in page["articles"] if not article["draft"])
    offers = (_offer(article) for article in published if _is_restricted(article) == address.endswith(RESTRICTED))
    ignored = ignore_rules(ignore)
    return Listing([offer for offer in offers if not ignored.match_file(offer.filename)], replaces=lambda _: True)


def _is_restricted(article: Json) -> bool:
    return bool(article.get("user_segment_id") or article.get("user_segment_ids"))


def _offer(article: Json) -> Offer:
    return Offer(f"{article['locale']}/articles/{article['id']}", partial(_content, article), url=article["html_url"])


def _content(article: Json, _stamp: str | None) -> Content:
    title = escape(article["title"])
    page = f"<title>{title}</title><article><h1>{title}</h1>{article['body'] or ''}</article>"
    return Content(codecs.BOM_UTF8 + page.encode(errors="replace"), suffix=".html")
