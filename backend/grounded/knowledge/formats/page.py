"""Reads a web page's article, without the site around it."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from bs4.dammit import EncodingDetector

from grounded.knowledge.formats.encodings import decoded
from grounded.knowledge.formats.html import HEADINGS, markdown_of, parse_html
from grounded.knowledge.formats.navigation import without_navigation
from grounded.knowledge.formats.tidy import normalised, opening_heading, tidied
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.types import Extract

LONGEST_BANNER = 1500

_ROLES = ("navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "menu", "menubar", "complementary")
_FURNITURE = re.compile(
    r"(?:^|[\s_-])(?:navbar|nav|navigation|breadcrumbs?|sidebar|pagination|toc|skip-?(?:link|to|nav)\w*|sr-only"
    r"|visually-?hidden|(?:site|page|global)-?footer|(?:site|global)-?header|share-buttons|social-share|editsection"
    r"|related-articles|recent-articles|article-(?:votes|feedback)|headerlink|hash-link|page-metadata)(?:$|[\s_-])"
    r"|(?:^|\s)(?:footer|menu)(?:$|\s)"
)
_CONSENT = re.compile(r"cookie|consent|gdpr|onetrust")
_BANNER = re.compile(r"banner|notice|bar\b|popup|modal|dialog|overlay|cookie[\s_-]?consent")
_COOKIE_NOTICE = re.compile(r"\b(?:we|site|website)\b[^.]{0,40}\buses?\b[^.]{0,30}\bcookies\b", re.IGNORECASE)
_AGREEMENT = re.compile(r"(?:i )?(?:accept|agree|allow|got it|ok|okay|understand|dismiss)\b.{0,20}", re.IGNORECASE)
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+) -->")


def read_page(data: bytes) -> Extract:
    source = decoded(data, EncodingDetector.find_declared_encoding(data, is_html=True))
    page = parse_html(source)
    url, tab_title = _address(page, source), _extracted_title(page)
    _untangle_confluence(page)
    article, transcriber = _article(page), Transcriber()
    for unnamed in [*_cookie_notices(article), *_links_above_title(article)]:
        unnamed.extract()
    _remove_furniture(article)
    text = tidied(without_navigation(normalised(markdown_of(article, transcriber)), site=_site_of(url)))
    return transcriber.finished(Extract(text=text, title=opening_heading(text) or tab_title, url=url))


def _untangle_confluence(page: BeautifulSoup) -> None:
    """An exported page has its space's name before its title, and a list of its attachments below its text."""
    if page.find(id="main-content") and (title := page.find(id="title-text")):
        title.string = title.get_text().split(" : ", 1)[-1].strip()
        for attachments in page.select(".pageSection:has(#attachments)"):
            attachments.extract()


def _address(page: BeautifulSoup, source: str) -> str | None:
    if stated := page.select_one('link[rel~="canonical"][href], meta[property="og:url"][content]'):
        return str(stated.get("href") or stated["content"])
    saved = _SAVED_FROM.search(source[:2000])
    return saved[1] if saved else None


def _site_of(url: str | None) -> str:
    """A browser that saves a page starts each link within the site with this."""
    site = re.match(r"https?://[^/]+/", url or "")
    return site[0] if site else ""


def _extracted_title(page: BeautifulSoup) -> str | None:
    title = page.title.extract().get_text() if page.title else ""
    return " ".join(normalised(title).split()) or None


def _article(page: BeautifulSoup) -> Tag:
    """The innermost marked region that holds most of the words."""
    region: Tag = page
    for selector, share in (('main, [role="main"]', 0.1), ("article", 0.8)):
        found = [inner for inner in region.select(selector) if not inner.select_one(selector)]
        if len(found) == 1 and _prose_length(found[0]) >= _prose_length(region) * share:
            heading, region = region.find("h1"), found[0]
            if heading and not region.find("h1") and not heading.find_parent(("header", "nav")):
                region.insert(0, heading)
    return region


def _cookie_notices(article: Tag) -> Iterator[Tag]:
    """Whatever it is called: a short block that says that cookies are used, around something to agree with."""
    for control in article.find_all(("a", "button")):
        if _AGREEMENT.fullmatch(control.get_text(strip=True)):
            for block in control.parents:
                if block is article or block.name == "body" or block.find("h1") or _length(block) > LONGEST_BANNER:
                    break
                if _COOKIE_NOTICE.search(block.get_text(" ")):
                    yield block
                    break


def _links_above_title(article: Tag) -> Iterator[Tag]:
    """The menus of a site that does not mark them."""
    step = article.find("h1")
    # A first-level heading below much prose is no title.
    if step is None or not _is_near_top(step, article):
        return
    while step is not None and step is not article:
        yield from (block for block in step.find_previous_siblings(True) if _prose_length(block) < _length(block) * 0.4)
        step = step.parent


def _is_near_top(title: Tag, article: Tag) -> bool:
    return sum(map(_prose_length, title.find_all_previous("p"))) < _length(article) / 4


def _remove_furniture(article: Tag) -> None:
    whole = _prose_length(article)
    for element in article.find_all(True):
        if element.decomposed or element.name in ("html", "body"):
            continue
        # A wrapper of the whole page often has a class such as "has-sidebar".
        is_minor = _is_named_furniture(element) and _prose_length(element) <= whole * 0.5
        if is_minor or _is_marked_furniture(element) or _is_consent_banner(element):
            element.decompose()


def _is_marked_furniture(element: Tag) -> bool:
    if element.name in ("nav", "dialog") or element.get("role") in _ROLES:
        return True
    if element.name == "button":
        # The question of an accordion is a button.
        opens_text = element.has_attr("aria-expanded") or element.find_parent(HEADINGS) or "?" in element.get_text()
        return not opens_text and not element.find_parent(("p", "li", "td"))
    if element.name in ("header", "footer", "aside"):
        in_article = element.find_parent(("article", "main", "section", "blockquote")) or element.get("role") == "note"
        is_callout = element.name == "aside" and element.find_previous_sibling("p") and element.find_previous("h1")
        holds_title = element.find("h1") and not element.select_one("h1 a") and not _has_later_title(element)
        return not (in_article or is_callout or holds_title)
    return False


def _has_later_title(header: Tag) -> bool:
    return len(header.find_all_next("h1", limit=2)) > 1


def _is_named_furniture(element: Tag) -> bool:
    classes, name = " ".join(element.get_attribute_list("class")).lower(), str(element.get("id", "")).lower()
    if not _FURNITURE.search(f"{classes} {name}") or element.name in HEADINGS or element.find_parent(("pre", "code")):
        return False
    # A section's id is made from its heading, which may well be about navigation.
    is_section = element.name == "section" or element.find(HEADINGS, recursive=False)
    return bool(_FURNITURE.search(classes) or not is_section) and not element.find("h1")


def _is_consent_banner(element: Tag) -> bool:
    """An article about cookies has such names too, but no button, and it is not called a banner."""
    names = " ".join([*element.get_attribute_list("class"), str(element.get("id", ""))]).lower()
    if not _CONSENT.search(names) or element.name in HEADINGS or element.find(("h1", "main", "article")):
        return False
    return bool(
        element.select_one("button:not([aria-expanded])")
        or (_BANNER.search(names) and _length(element) < LONGEST_BANNER)
    )


def _length(element: Tag) -> int:
    return sum(map(len, element.stripped_strings))


def _prose_length(element: Tag) -> int:
    return _length(element) - sum(map(_length, element.find_all("a")))
