"""Works out the numbers of steps and clauses, and the levels of headings, which a Word file only implies."""

import re
from collections import defaultdict
from collections.abc import Iterator
from string import ascii_lowercase

from lxml import etree

Element = etree._Element

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
LEVELS = 9
_ROMAN = {"c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


class Outline:
    """Takes the paragraphs in order, since each number follows from those before it."""

    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {style.get(f"{WORD}styleId"): style for style in styles}
        self._lists = {one.get(f"{WORD}numId"): one for one in numbering.iter(f"{WORD}num")}
        self._schemes = {one.get(f"{WORD}abstractNumId"): one for one in numbering.iter(f"{WORD}abstractNum")}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str | None, int]] = set()

    def heading_level(self, paragraph: Element) -> int | None:
        """A company's template has its own styles, which are headings by their place in the outline."""
        level = _integer(self._property(paragraph, "outlineLvl"), LEVELS)
        return min(level + 1, 6) if 0 <= level < LEVELS else None

    def number(self, paragraph: Element) -> str:
        """As Word shows it, such as "3.", "b)" or "4.2". Empty for a bullet, and outside a list."""
        list_id = self._property(paragraph, "numPr/numId")
        depth = _integer(self._property(paragraph, "numPr/ilvl"), 0)
        if list_id not in self._lists:
            return ""
        counts = self._count(list_id, depth)

        def shown(place: re.Match[str]) -> str:
            level = int(place[1]) - 1
            return _formatted(counts.get(level, 1), self._setting(list_id, level, "numFmt") or "")

        if self._setting(list_id, depth, "numFmt") in ("bullet", "none"):
            return ""
        return re.sub(r"%(\d)", shown, self._setting(list_id, depth, "lvlText") or "").strip()

    def _count(self, list_id: str | None, depth: int) -> dict[int, int]:
        """Lists of one scheme count on from each other, unless one says that it starts again."""
        counts = self._counts[_value(self._lists[list_id], "abstractNumId")]
        restart = _value(self._lists[list_id], f"lvlOverride[@{WORD}ilvl='{depth}']", "startOverride")
        if depth not in counts or (restart and (list_id, depth) not in self._begun):
            counts[depth] = _integer(restart or self._setting(list_id, depth, "start"), 1)
        else:
            counts[depth] += 1
        self._begun.add((list_id, depth))
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]
        return counts

    def _setting(self, list_id: str | None, depth: int, name: str) -> str | None:
        own, level = self._lists[list_id], f"lvl[@{WORD}ilvl='{depth}']"
        scheme = self._schemes.get(_value(own, "abstractNumId"), own)
        return _value(own, "lvlOverride", level, name) or _value(scheme, level, name)

    def _property(self, paragraph: Element, path: str) -> str | None:
        values = (_value(holder, "pPr", *path.split("/")) for holder in self._with_styles(paragraph))
        return next(filter(None, values), None)

    def _with_styles(self, paragraph: Element) -> Iterator[Element]:
        yield paragraph
        name, met = _value(paragraph, "pPr", "pStyle"), set()
        while name and name in self._styles and name not in met:
            met.add(name)
            yield self._styles[name]
            name = _value(self._styles[name], "basedOn")


def _value(element: Element, *steps: str) -> str | None:
    found = element.find("/".join(WORD + step for step in steps))
    return None if found is None else found.get(f"{WORD}val")


def _integer(text: str | None, otherwise: int) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,5}", text) else otherwise


def _formatted(number: int, style: str) -> str:
    text = str(number)
    if style.endswith("Letter") and 0 < number <= len(ascii_lowercase):
        text = ascii_lowercase[number - 1]
    elif style.endswith("Roman"):
        text = ""
        for numeral, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            text += numeral * times
    return text.upper() if style.startswith("upper") else text
