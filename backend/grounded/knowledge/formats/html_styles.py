"""The few CSS properties that change what a page says. Style sheets in other files are not fetched."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress

import tinycss2
from bs4 import BeautifulSoup, Tag
from soupsieve import SelectorSyntaxError

Style = dict[str, str]

_PROPERTIES = re.compile(
    r"display|visibility|opacity|font-size|font-family|text-decoration(?:-line)?|vertical-align|list-style(?:-type)?"
    r"|mso-hide|mso-element|color|background(?:-color|-image)?|position|top|left|text-indent|(?:max-)?height|overflow"
)
_WHITE = re.compile(r"white|#fff(?:fff)?|rgb\(255, ?255, ?255\)")
_NAME = re.compile(r"[.#]([\w-]+)")


def inline_style(declarations: object) -> Style:
    parsed = tinycss2.parse_blocks_contents(declarations, skip_comments=True, skip_whitespace=True)
    return {
        one.lower_name: tinycss2.serialize(one.value).strip().lower()
        for one in parsed
        if one.type == "declaration" and _PROPERTIES.fullmatch(one.lower_name)
    }


def styles_of(page: BeautifulSoup) -> dict[int, Style]:
    """By the `id()` of each element. A rule that names more classes and ids wins, then the later one."""
    styles: dict[int, Style] = defaultdict(dict)
    for element in page.find_all("font", color=True):
        styles[id(element)]["color"] = str(element["color"]).lower()
    if rules := sorted(_rules(page), key=lambda rule: len(_NAME.findall(rule[0]))):
        # A site's sheet has thousands of rules, and matching one takes a walk of the page.
        present = {name for tag in page.find_all(True) for name in (*tag.get_attribute_list("class"), tag.get("id"))}
        for selector, style in rules:
            if present.issuperset(_NAME.findall(selector.partition(":")[0])):
                with suppress(SelectorSyntaxError, NotImplementedError):
                    for element in page.select(selector):
                        styles[id(element)] |= style
    for element in page.find_all(style=True):
        styles[id(element)] |= inline_style(element["style"])
    if not page.find("link", rel="stylesheet"):
        for element in page.find_all(lambda one: _is_white_on_white(one, styles)):
            styles[id(element)]["color"] = "transparent"
    return styles


def _is_white_on_white(element: Tag, styles: Mapping[int, Style]) -> bool:
    """True only where all of the page's styles are known, since any of them might give it a background."""

    def backgrounds(holder: Tag) -> list[str]:
        styled = (value for name, value in styles.get(id(holder), {}).items() if name.startswith("background"))
        return [*styled, *(str(holder[name]).lower() for name in ("bgcolor", "background") if holder.has_attr(name))]

    if not _WHITE.fullmatch(styles.get(id(element), {}).get("color", "")):
        return False
    return all(_WHITE.fullmatch(value) for holder in (element, *element.parents) for value in backgrounds(holder))


def _rules(page: BeautifulSoup) -> Iterator[tuple[str, Style]]:
    for sheet in page.find_all("style", media=lambda media: media in (None, "all", "screen")):
        for rule in tinycss2.parse_stylesheet(sheet.get_text(), skip_comments=True, skip_whitespace=True):
            # What a wide screen shows is seen, though a narrow one hides it.
            is_wide = rule.type == "at-rule" and rule.content and "min-width" in tinycss2.serialize(rule.prelude)
            for inner in tinycss2.parse_rule_list(rule.content) if is_wide else [rule]:
                if inner.type == "qualified-rule" and (style := inline_style(inner.content)):
                    shown = {name: value for name, value in style.items() if not is_wide or value != "none"}
                    yield from ((one.strip(), shown) for one in tinycss2.serialize(inner.prelude).split(","))
