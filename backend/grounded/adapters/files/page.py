"""Reads a web page's article, without the site around it."""

import re

from bs4 import BeautifulSoup, Tag
from bs4.dammit import EncodingDetector

from grounded.adapters.files.encodings import decoded
from grounded.domain.documents import Extract
from grounded.ingest.html import UNSEEN_TAGS, markdown_of, parse_html
from grounded.ingest.navigation import without_navigation
from grounded.ingest.tidy import normalised, opening_heading, tidied

_ROLES = ("navigation", "banner", "contentinfo", "search", "dialog", "alertdialog", "menu", "menubar", "complementary")
_FURNITURE = re.compile(
    r"(?:^|[\s_-])(?:navbar|nav|navigation|breadcrumbs?|sidebar|pagination|toc|skip-?(?:link|to|nav)\w*|sr-only"
    r"|visually-?hidden|(?:site|page|global)-?footer|(?:site|global)-?header|share-buttons|social-share|editsection"
    r"|related-articles|recent-articles|article-votes|headerlink|hash-link)(?:$|[\s_-])|(?:^|\s)(?:footer|menu)(?:$|\s)"
)
_CONSENT = re.compile(r"cookie|consent|gdpr|onetrust")
_BANNER = re.compile(r"banner|notice|bar\b|popup|modal|dialog|overlay|cookie[\s_-]?consent")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+) -->")


def read_page(data: bytes) -> Extract:
    source = decoded(data, EncodingDetector.find_declared_encoding(data, is_html=True))
    page = parse_html(source)
    for unseen in page.find_all(UNSEEN_TAGS):
        unseen.extract()
    url, tab_title = _address(page, source), _extracted_title(page)
    article = _article(page)
    _remove_furniture(article)
    text = tidied(without_navigation(normalised(markdown_of(article))))
    return Extract(text=text, title=opening_heading(text) or tab_title, url=url)


def _address(page: BeautifulSoup, source: str) -> str | None:
    if stated := page.select_one('link[rel~="canonical"][href], meta[property="og:url"][content]'):
        return str(stated.get("href") or stated["content"])
    saved = _SAVED_FROM.search(source[:2000])
    return saved[1] if saved else None


def _extracted_title(page: BeautifulSoup) -> str | None:
    title = page.title.extract().get_text() if page.title else ""
    return " ".join(normalised(title).split()) or None


def _article(page: BeautifulSoup) -> Tag:
    """The innermost marked region that holds most of the words."""
    region: Tag = page
    for selector, share in (('main, [role="main"]', 0.1), ("article", 0.6)):
        found = [inner for inner in region.select(selector) if not inner.select_one(selector)]
        if len(found) == 1 and _length(found[0]) >= _length(region) * share:
            heading, region = region.find("h1"), found[0]
            if heading and not region.find("h1") and not heading.find_parent(("header", "nav")):
                region.insert(0, heading)
    return region


def _remove_furniture(article: Tag) -> None:
    whole = _length(article)
    for element in article.find_all(True):
        if element.decomposed or element.name in ("html", "body"):
            continue
        # A wrapper of the whole page often has a class such as "has-sidebar".
        is_minor = _is_named_furniture(element) and _prose_length(element) < whole * 0.5
        if is_minor or _is_marked_furniture(element) or _is_consent_banner(element):
            element.decompose()


def _is_marked_furniture(element: Tag) -> bool:
    if element.name in ("nav", "dialog") or element.get("role") in _ROLES:
        return True
    if element.name == "button":
        # The question of an accordion is a button.
        opens_text = element.has_attr("aria-expanded") or element.find_parent(_HEADINGS) or "?" in element.get_text()
        return not opens_text and not element.find_parent(("p", "li", "td"))
    if element.name in ("header", "footer", "aside"):
        in_article = element.find_parent(("article", "main", "section", "blockquote")) or element.get("role") == "note"
        holds_title = element.find("h1") and not element.select_one("h1 a") and not _has_later_title(element)
        return not (in_article or holds_title)
    return False


def _has_later_title(header: Tag) -> bool:
    return len(header.find_all_next("h1", limit=2)) > 1


def _is_named_furniture(element: Tag) -> bool:
    classes, name = " ".join(element.get_attribute_list("class")).lower(), str(element.get("id", "")).lower()
    if not _FURNITURE.search(f"{classes} {name}") or element.name in _HEADINGS or element.find_parent(("pre", "code")):
        return False
    # A section's id is made from its heading, which may well be about navigation.
    is_section = element.name == "section" or element.find(_HEADINGS, recursive=False)
    return bool(_FURNITURE.search(classes) or not is_section) and not element.find("h1")


def _is_consent_banner(element: Tag) -> bool:
    """An article about cookies has such names too, but no button, and it is not called a banner."""
    names = " ".join([*element.get_attribute_list("class"), str(element.get("id", ""))]).lower()
    if not _CONSENT.search(names) or element.name in _HEADINGS or element.find(("h1", "main", "article")):
        return False
    return bool(
        element.select_one("button:not([aria-expanded])") or (_BANNER.search(names) and _length(element) < 1500)
    )


def _length(element: Tag) -> int:
    return sum(map(len, element.stripped_strings))


def _prose_length(element: Tag) -> int:
    return _length(element) - sum(map(_length, element.find_all("a")))
