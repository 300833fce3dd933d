"""Works out the numbers of steps and clauses, and the levels of headings, which a Word file only implies."""

import re
from collections import defaultdict

from grounded.knowledge.formats.layout.shapes import TICK_OR_BOX
from grounded.knowledge.formats.numbering import numeral
from grounded.knowledge.formats.transcriber import in_font
from grounded.knowledge.formats.word_styles import WORD, Element, Styles, value_at

LEVELS = 9
_NUMBER_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


class Outline:
    """Takes the paragraphs in order, since each number follows from those before it."""

    def __init__(self, styles: Styles, numbering: Element) -> None:
        self._property = styles.paragraph_property
        self._lists = {one.get(f"{WORD}numId"): one for one in numbering.iter(f"{WORD}num")}
        self._schemes = {one.get(f"{WORD}abstractNumId"): one for one in numbering.iter(f"{WORD}abstractNum")}
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str | None, int]] = set()

    def heading_level(self, paragraph: Element) -> int | None:
        """A company's template has its own styles, which are headings by their place in the outline."""
        level = _integer(self._property(paragraph, "outlineLvl"), LEVELS)
        return min(level + 1, 6) if 0 <= level < LEVELS else None

    def number(self, paragraph: Element) -> str:
        """As Word shows it, such as "3.", "b)" or "4.2". Empty for a bullet that is no tick or box."""
        list_id = self._property(paragraph, "numPr/numId")
        depth = _integer(self._property(paragraph, "numPr/ilvl"), 0)
        if list_id not in self._lists:
            return ""
        counts = self._count(list_id, depth)

        def shown(place: re.Match[str]) -> str:
            level = int(place[1]) - 1
            return numeral(counts.get(level, 1), _NUMBER_STYLES.get(self._setting(list_id, level, "numFmt") or "", ""))

        if self._setting(list_id, depth, "numFmt") in ("bullet", "none"):
            bullet = self._setting(list_id, depth, "lvlText") or ""
            mark = in_font(bullet, "Wingdings") if bullet >= "\uf000" else bullet
            return mark if re.fullmatch(TICK_OR_BOX, mark) else ""
        return re.sub(r"%(\d)", shown, self._setting(list_id, depth, "lvlText") or "").strip()

    def _count(self, list_id: str | None, depth: int) -> dict[int, int]:
        """Lists of one scheme count on from each other, unless one says that it starts again."""
        counts = self._counts[value_at(self._lists[list_id], "abstractNumId")]
        restart = value_at(self._lists[list_id], f"lvlOverride[@{WORD}ilvl='{depth}']", "startOverride")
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
        scheme = self._schemes.get(value_at(own, "abstractNumId"), own)
        return value_at(own, "lvlOverride", level, name) or value_at(scheme, level, name)


def _integer(text: str | None, otherwise: int) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,5}", text) else otherwise
