"""Puts the label of each tab above its panel, which says nothing of whom it is for without it."""

import re
from collections.abc import Iterator
from itertools import takewhile

from bs4 import BeautifulSoup, Tag

from grounded.knowledge.formats.transcriber import as_label

_POINTERS = ("aria-controls", "href", "data-target", "data-bs-target", "data-tab")
_TAB_LIST = re.compile(r"tabbed-labels|(?:nav-)?tabs?(?:[-_]*(?:list|nav|bar|buttons|header|labels|links))?")
_PANEL = re.compile(r"tabbed-block|tabs?[-_]*(?:content|pane|panel)")


def controlled_by(control: Tag) -> Iterator[str]:
    """The ids of what a link or a button opens."""
    for name in _POINTERS:
        value = str(control.get(name, ""))
        if name != "href" or value.startswith("#"):
            yield from value.lstrip("#").split()
    yield from re.findall(r"""['"]#?([\w-]+)['"]""", str(control.get("onclick", "")))


def is_tab_list(element: Tag) -> bool:
    is_named = any(map(_TAB_LIST.fullmatch, element.get_attribute_list("class")))
    return element.get("role") == "tablist" or (
        is_named and not element.find(("p", "input")) and len(_tabs(element)) > 1
    )


def label_panels(page: BeautifulSoup, tab_list: Tag) -> None:
    """A tab says which panel it opens, or else the panels follow the tabs in the same order."""
    tabs = _tabs(tab_list)
    in_order = tab_list.find_all_next(_is_panel, limit=len(tabs))
    # In an accordion, each title stands above its panel already.
    if len(tabs) > 1 and in_order and any(tab is tabs[-1] for tab in in_order[0].find_all_next(tabs[-1].name)):
        return
    for place, tab in enumerate(tabs):
        named = (page.find(id=name) for name in controlled_by(tab))
        if panel := next(filter(None, named), in_order[place] if place < len(in_order) else None):
            panel["role"] = "tabpanel"
            panel.insert(0, page.new_tag("p", string=as_label(tab.extract().get_text(" "))))


def _tabs(tab_list: Tag) -> list[Tag]:
    """A link to another page is a part of a menu."""
    controls = tab_list.select('[role="tab"]') or tab_list.select('a[href^="#"], a:not([href]), button, label')
    return [control for control in controls if not any(map(_is_panel, _between(control, tab_list)))]


def _between(inner: Tag, outer: Tag) -> Iterator[Tag]:
    return takewhile(lambda parent: parent is not outer, inner.parents)


def _is_panel(element: Tag) -> bool:
    """Bootstrap gives a panel's name to the holder of all the panels too."""
    if element.get("role") == "tabpanel":
        return True
    return _is_named_panel(element) and not element.find(_is_named_panel) and not element.find(role="tabpanel")


def _is_named_panel(element: Tag) -> bool:
    return any(map(_PANEL.fullmatch, element.get_attribute_list("class")))
