"""Rewrites as text what a page only draws: icons, check boxes, the labels of tabs, and the letters of a list."""

import re
from collections.abc import Iterator, Mapping

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from grounded.knowledge.formats.html_styles import Style
from grounded.knowledge.formats.numbering import numeral
from grounded.knowledge.formats.transcriber import CROSS, TICK, as_label, box, in_font

_ICON_FONT = re.compile(r"material-(?:icons|symbols)")
_ICON_NAMES = {
    CROSS: re.compile(r"(?:^|[-_(])(?:times|xmark|x|close|cross|cancel|remove|ban|error|no)(?:$|[-_)])"),
    TICK: re.compile(r"(?:^|[-_(])(?:check|checkmark|tick|done|ok|yes)(?:$|[-_)])"),
}
_FOR_SCREEN_READERS = re.compile(r"sr-only|visually-?hidden|screen-reader")
_LIST_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_LIST_STYLES |= {"lower-roman": "i", "upper-roman": "I"}
_POINTERS = ("aria-controls", "href", "data-target", "data-bs-target")
_NOTE = re.compile(r"#(?:.*\b)?(?:fn|_?ftnt?|footnote|endnote)(?!.?ref)[-:_\w]*")


def controlled_by(control: Tag) -> Iterator[str]:
    """The ids of what a link or a button opens."""
    for name in _POINTERS:
        value = str(control.get(name, ""))
        if name == "aria-controls" or value.startswith("#"):
            yield from value.lstrip("#").split()


def write_out_widgets(page: BeautifulSoup, styles: Mapping[int, Style]) -> None:
    for element in page.find_all(True):
        style = styles.get(id(element), {})
        if (is_ticked := _box_state(element)) is not None:
            element.insert(0, f"{box(is_ticked=is_ticked)} ")
            element.name = "li" if element.name == "li" else "span"
            _close_up_after(element)
        elif element.name in ("img", "svg", "i", "span") and element.parent and (label := _icon_text(element)):
            if label.endswith(" "):
                _close_up_after(element)
            element.replace_with(label)
        elif element.name == "ol":
            _number_items(element, style)
        elif element.get("role") == "tablist" or {"tabbed-labels", "nav-tabs"} & {*element.get_attribute_list("class")}:
            _label_panels(page, element)
        elif font := style.get("font-family") or element.get("face"):
            for words in element.find_all(string=True, recursive=False):
                if (drawn := in_font(words, str(font))) != words:
                    words.replace_with(drawn)


def place_notes(page: Tag) -> None:
    """A footnote goes after the paragraph that it qualifies, so that they are found together."""
    marks = [mark for mark in page.find_all("a", href=True) if _is_note_mark(mark)]
    targets = {str(target["id"]): target for target in page.find_all(id=True)} if marks else {}
    for mark in reversed(marks):
        target = targets.get(str(mark["href"]).removeprefix("#"))
        note = target.parent if target and target.name == "a" else target
        paragraph = mark.find_parent(["p", "li", "td", "h1", "h2", "h3", "h4", "h5", "h6"])
        if note and paragraph and not any(parent is note for parent in mark.parents):
            for way_back in note.select('a[href^="#"], .label'):
                way_back.extract()
            note.name, note.attrs = "div", {}
            paragraph.append(note) if paragraph.name == "td" else paragraph.insert_after(note)
            mark.extract()


def _close_up_after(mark: Tag) -> None:
    """A mark brings its own space, and a line break of the source would part it from its label."""
    if type(words := mark.next_sibling) is NavigableString:
        words.replace_with(words.lstrip())


def _is_note_mark(link: Tag) -> bool:
    is_short = len(link.get_text(strip=True)) <= len("[100]")
    return link.get("role") == "doc-noteref" or (is_short and bool(_NOTE.fullmatch(str(link["href"]))))


def _box_state(element: Tag) -> bool | None:
    """None for what is no check box."""
    classes = element.get_attribute_list("class")
    if element.name == "input" and element.get("type") in ("checkbox", "radio"):
        # With a label that points to it, a box is often the unseen switch of a menu or a tab.
        is_switch = re.search(r"toggle|tab|menu|accordion", f"{classes} {element.get('id')} {element.get('name')}")
        return None if is_switch else element.has_attr("checked")
    if element.get("role") == "checkbox":
        return element.get("aria-checked") == "true"
    if "checkbox-on" in classes or "checkbox-off" in classes:  # Notion
        return "checkbox-on" in classes
    if element.name == "li" and element.has_attr("data-inline-task-id"):  # Confluence
        return "checked" in classes
    return None


def _icon_text(icon: Tag) -> str:
    """An icon says something where it is all of a cell, starts an item, or stands among the words of a sentence."""
    classes = icon.get_attribute_list("class")
    if not icon.attrs and icon.name != "svg":
        return ""
    is_font = bool(_ICON_FONT.search(" ".join(classes)))
    if icon.name in ("i", "span") and not is_font and (icon.find(True) or icon.get_text(strip=True)):
        is_spoken = _FOR_SCREEN_READERS.search(" ".join(classes)) and icon.find_parent(("td", "th"))
        return f" {icon.get_text()} " if is_spoken else ""
    label = str(icon.get("alt") or icon.get("aria-label") or icon.get("title") or "").strip()
    label = label or (icon.get_text(strip=True) if icon.name == "svg" else "")
    names = [*classes, icon.get_text(strip=True), *re.findall(r"([^/]*)\.\w+$", str(icon.get("src", "")))]
    mark = next((mark for mark, pattern in _ICON_NAMES.items() if any(map(pattern.search, names))), "")
    holder = icon.find_parent(("td", "li", "p"))
    if holder is None:
        return ""
    if holder.get_text(strip=True) == icon.get_text(strip=True):
        is_cell = holder.name == "td" or holder.find_parent("td")
        # Confluence's label is the icon's code, as in "(tick)".
        return "" if not is_cell else label if label and not label.startswith("(") else mark or label
    neighbours = icon.previous_sibling, icon.next_sibling
    if all(isinstance(words, str) and words.strip() for words in neighbours):
        return label or mark
    return f" {mark} " if mark and not icon.find_parent(("a", "button")) else ""


def _number_items(steps: Tag, style: Style) -> None:
    """Markdown counts only in digits and upward, and the text may refer to "step b"."""
    items = steps.find_all("li", recursive=False)
    kind = _LIST_STYLES.get(style.get("list-style-type") or style.get("list-style", "")) or str(steps.get("type", "1"))
    if kind == "1" and not steps.has_attr("reversed") and not any(item.has_attr("value") for item in items):
        return
    step = -1 if steps.has_attr("reversed") else 1
    number = _integer(steps.get("start"), len(items) if step < 0 else 1)
    steps.name = "ul"
    for item in items:
        number = _integer(item.get("value"), number)
        first = next((words for words in item.find_all(string=True) if words.strip()), None)
        if first:
            first.replace_with(f"{numeral(number, kind)}. {first.lstrip()}")
        number += step


def _integer(value: object, otherwise: int) -> int:
    return int(str(value)) if re.fullmatch(r"[0-9]{1,4}", str(value)) else otherwise


def _label_panels(page: BeautifulSoup, tab_list: Tag) -> None:
    """A tab says which panel it opens, or else the panels follow the tabs in the same order."""
    tabs = tab_list.select('[role="tab"]') or tab_list.find_all(("a", "button", "label"))
    in_order = tab_list.find_all_next(_is_panel, limit=len(tabs))
    if any(panel in tab_list.descendants for panel in in_order):
        return  # An accordion, whose titles stand above their panels already.
    labelled = False
    for place, tab in enumerate(tabs):
        named = (page.find(id=name) for name in controlled_by(tab))
        panel = next(filter(None, named), in_order[place] if place < len(in_order) else None)
        if panel:
            panel["role"], labelled = "tabpanel", True
            panel.insert(0, page.new_tag("p", string=as_label(tab.get_text(" "))))
    if labelled:
        tab_list.extract()


def _is_panel(element: Tag) -> bool:
    return element.get("role") == "tabpanel" or "tabbed-block" in element.get_attribute_list("class")
