"""How an element of a page appears to a visitor: hidden, crossed out, raised, or as somebody's comment."""

import re
from collections.abc import Container

from bs4 import Tag

from grounded.knowledge.formats.html_styles import Style
from grounded.knowledge.formats.transcriber import Appearance

# The attribute that marks an element. None that was parsed can have a space in its name.
APPEARANCE = "appears as"

_STRIKING_CLASSES = {"line-through", "strike", "strikethrough", "text-decoration-line-through"}
_HIDING_CLASSES = {"hidden", "hide", "d-none", "is-hidden", "invisible"}
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:(?:sm|md|lg|xl):|d-(?:sm|md|lg|xl)-)(?:block|inline|flex|grid|table)")
_ZERO = re.compile(r"0(?:\.0*)?[a-z%]*")
_TINY = re.compile(rf"{_ZERO.pattern}|1p[xt]")
_FAR_OFF = re.compile(r"-\d{3,}[a-z]+")
_UNFOLDS = re.compile(r"accordion|collaps|expand|toggle|spoiler|faq|answer|\btab(?:s|bed|item)?(?![a-z])|read-?more")
_COMMENT_CLASSES = re.compile(
    r"(?:(?:user|reader|article|post|page|blog)[-_])?comments?(?:[-_]?(?:area|list|body|thread|section|container))?"
)
_COMMENT_IDS = {"comments", "disqus_thread", "comments-section", "article-comments"}
# Google Docs and Word give these names to a comment and to its mark in the text.
_COMMENT_ANCHOR = re.compile(r"cmnt\d+|_msocom_\d+")
_BLOCKS = ("div", "section", "aside", "article", "ol", "ul", "li")


def appearance_of(element: Tag, style: Style, controlled: Container[str] = ()) -> Appearance | None:
    """`controlled` holds the ids of the elements that a link or a button opens."""
    classes = element.get_attribute_list("class")
    if _is_comment(element, classes, style):
        return "comment"
    if _is_invisible(element, classes, style) and not _can_be_opened(element, controlled):
        return "hidden"
    decoration = style.get("text-decoration-line") or style.get("text-decoration", "")
    if element.name in ("del", "s", "strike") or "line-through" in decoration or _STRIKING_CLASSES & {*classes}:
        # Notion draws a line through an item to show that it is ticked.
        return None if "to-do-children-checked" in classes else "struck"
    return "raised" if _is_raised(element, classes, style) else None


def _is_raised(element: Tag, classes: list[str], style: Style) -> bool:
    if element.name == "sup" or style.get("vertical-align") == "super" or {"sup", "superscript"} & {*classes}:
        return True
    is_lifted = style.get("top", "").startswith("-") or style.get("vertical-align") in ("top", "text-top")
    return is_lifted and element.name in ("span", "small") and element.get_text().strip().isdigit()


def _is_comment(element: Tag, classes: list[str], style: Style) -> bool:
    if element.name not in _BLOCKS or not (element.attrs or element.name == "div"):
        return False
    # A section's id is made from its heading, which may well be "Comments".
    has_id = element.get("id") in _COMMENT_IDS and element.name != "section" and "section" not in classes
    is_named = has_id or any(map(_COMMENT_CLASSES.fullmatch, classes)) or element.get("itemprop") == "comment"
    is_confluence = "pageSection" in classes and element.find(id="comments")
    anchor = element.p.a if element.p and element.p.parent is element else None
    is_exported = anchor and _COMMENT_ANCHOR.fullmatch(str(anchor.get("id") or anchor.get("name")))
    found = is_named or is_confluence or is_exported or style.get("mso-element", "").startswith("comment")
    return bool(found) and not element.find("h1") and not element.find_parent(("pre", "code"))


def _is_invisible(element: Tag, classes: list[str], style: Style) -> bool:
    has_class = not _HIDING_CLASSES.isdisjoint(classes) and not _SHOWN_WHEN_WIDE.search(" ".join(classes))
    if style.get("display", "none" if has_class or element.has_attr("hidden") else "") == "none":
        return True
    is_flat = any(_ZERO.fullmatch(style.get(name, "")) for name in ("height", "max-height"))
    is_far_off = any(_FAR_OFF.fullmatch(style.get(name, "")) for name in ("left", "top", "text-indent"))
    if (is_flat and style.get("overflow") == "hidden") or (is_far_off and not element.find(True)):
        return True
    # A wrapper is given no size to close the gaps between its children, and no opacity to fade them in.
    is_erased = _TINY.fullmatch(style.get("font-size", "")) or _ZERO.fullmatch(style.get("opacity", ""))
    # Letters without a colour of their own may be filled with a gradient.
    is_clear = style.get("color") == "transparent" and "gradient" not in " ".join(style.values())
    is_leaf_erased = bool(is_erased or is_clear) and not element.find(True)
    return is_leaf_erased or style.get("visibility") in ("hidden", "collapse") or style.get("mso-hide") == "all"


def _can_be_opened(element: Tag, controlled: Container[str]) -> bool:
    """A visitor sees the panel of a tab or an accordion after a click, and the whole page once it has loaded."""
    if element.get("role") in ("tabpanel", "region") or element.get("hidden") == "until-found":
        return True
    if str(element.get("id")) in controlled or element.name in ("html", "body", "main") or element.find(("h1", "main")):
        return True
    if _UNFOLDS.search(" ".join(element.get_attribute_list("class")).lower()):
        return True
    before = element.find_previous_sibling(True)
    if before is None:
        return False
    names = " ".join(before.get_attribute_list("class")).lower()
    is_control = before.has_attr("onclick") or before.has_attr("aria-expanded") or before.name in ("button", "dt")
    is_header = re.search(r"(?:accordion|collaps|toggle|faq)\S{0,60}(?:head|title|trigger|button)|question", names)
    return bool(is_control or is_header or before.find(True, attrs={"aria-expanded": True}))
