"""Rewrites as text what a page only draws: icons, check boxes, fields, tabs, and the letters of a list."""

import re
from collections.abc import Mapping, Sequence
from copy import copy

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from grounded.knowledge.formats.footnotes import NOTE_END, NOTE_START
from grounded.knowledge.formats.html_appearance import APPEARANCE
from grounded.knowledge.formats.html_styles import Style
from grounded.knowledge.formats.html_tabs import is_tab_list, label_panels
from grounded.knowledge.formats.numbering import numeral
from grounded.knowledge.formats.transcriber import CROSS, TICK, box, in_font

_ICON_FONT = re.compile(r"material-(?:icons|symbols)")
_ICON_NAMES = {
    CROSS: re.compile(r"(?:^|[-_(])(?:times|xmark|x|close|cross|cancel|remove|ban|error|no)(?:$|[-_)])"),
    TICK: re.compile(r"(?:^|[-_(])(?:check|checkmark|tick|done|ok|yes)(?:$|[-_)])"),
}
_FOR_SCREEN_READERS = re.compile(r"sr-only|visually-?hidden|screen-reader")
_LIST_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_LIST_STYLES |= {"lower-roman": "i", "upper-roman": "I"}
# Docutils says it in a class.
_LIST_STYLES |= {name.replace("-", ""): kind for name, kind in _LIST_STYLES.items()}
_NOTE = re.compile(r"#(?:.*\b)?(?:fn|_?ftnt?|footnote|endnote)(?!.?ref)[-:_\w]*")


def write_out_widgets(page: BeautifulSoup, styles: Mapping[int, Style]) -> None:
    for element in page.find_all(True):
        _write_out(element, styles.get(id(element), {}), page)
    for cell in page.find_all("td"):
        _explain_if_wordless(cell)


def _write_out(element: Tag, style: Style, page: BeautifulSoup) -> None:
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
    elif element.name in ("select", "input") and element.find_parent(("p", "td", "label")):
        element.insert_before(_entered_in(element))
    elif is_tab_list(element):
        label_panels(page, element)
    elif font := style.get("font-family") or element.get("face"):
        for words in element.find_all(string=True, recursive=False):
            if (drawn := in_font(words, str(font))) != words:
                words.replace_with(drawn)


def _entered_in(field: Tag) -> str:
    if field.name == "select":
        return ", ".join(option.get_text() for option in field.select("option[selected]"))
    return str(field.get("value", "")) if field.get("type", "text") in ("text", "number", "date") else ""


def _explain_if_wordless(cell: Tag) -> None:
    """A style sheet may draw its mark. Any other picture that is all of a value is reported."""
    if cell.get_text(strip=True) or not cell.find_previous_sibling(("td", "th")):
        return
    if label := cell.get("aria-label") or _mark_named(cell.get_attribute_list("class")):
        cell.string = str(label)
    elif (picture := cell.find(("img", "svg"))) and cell.find_previous("th"):
        picture.name, picture.string, picture[APPEARANCE] = "span", "A picture in a table, with no label", "unknown"


def _mark_named(names: Sequence[str]) -> str:
    return next((mark for mark, pattern in _ICON_NAMES.items() if any(map(pattern.search, names))), "")


def put_notes_at_their_marks(page: Tag) -> None:
    marks = [mark for mark in page.find_all("a", href=True) if _is_note_mark(mark)]
    targets = {str(target["id"]): target for target in page.find_all(id=True)} if marks else {}
    notes = {name: target.parent if target.name == "a" else target for name, target in targets.items()}
    placed = []
    for mark in marks:
        note = notes.get(str(mark["href"]).removeprefix("#"))
        if note and not any(parent is note for parent in mark.parents):
            placed.append(note)
            # Several marks may point to one note.
            (mark.find_parent("sup") or mark).insert_after(NOTE_START, _without_label(copy(note)), NOTE_END)
            mark.extract()
    for note in placed:
        note.extract()


def _without_label(note: Tag) -> Tag:
    for way_back in note.select('a[href^="#"], .label'):
        way_back.extract()
    note.name, note.attrs = "span", {}
    return note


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
        names = classes, element.get("id"), element.get("name"), element.parent and element.parent.get("class")
        is_switch = re.search(r"toggle|tab(?!le)|menu|accordion", str(names))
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
    is_labelled_sign = icon.has_attr("aria-label") and not any(map(str.isalnum, icon.get_text()))
    is_font = is_labelled_sign or bool(_ICON_FONT.search(" ".join(classes)))
    if icon.name in ("i", "span") and not is_font and (icon.find(True) or icon.get_text(strip=True)):
        is_spoken = _FOR_SCREEN_READERS.search(" ".join(classes)) and icon.find_parent(("td", "th"))
        return f" {icon.get_text()} " if is_spoken else ""
    label = str(icon.get("alt") or icon.get("aria-label") or icon.get("title") or "").strip()
    label = label or (icon.get_text(strip=True) if icon.name == "svg" else "")
    names = [*classes, icon.get_text(strip=True), *re.findall(r"(?<![^/])([^/]*)\.\w+$", str(icon.get("src", "")))]
    names += [str(use.get("href") or use.get("xlink:href")).rpartition("#")[2] for use in icon.find_all("use")]
    mark, holder = _mark_named(names), icon.find_parent(("td", "li", "p"))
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
    stated = style.get("list-style-type", ""), style.get("list-style", ""), *steps.get_attribute_list("class")
    kind = next(filter(None, map(_LIST_STYLES.get, stated)), str(steps.get("type", "1")))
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
