"""Looks a property up as Word does: on the run or the paragraph, then in its styles and those they are based on."""

from collections.abc import Iterable
from itertools import chain

from lxml import etree

Element = etree._Element

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


class Styles:
    def __init__(self, styles: Element) -> None:
        by_name = {style.get(f"{WORD}styleId"): style for style in styles.iter(f"{WORD}style")}
        self._ancestry: dict[str | None, list[Element]] = {}
        for name, style in by_name.items():
            line = self._ancestry[name] = [style]
            while (base := by_name.get(value_at(line[-1], "basedOn") or "")) is not None and base not in line:
                line.append(base)

    def paragraph_property(self, paragraph: Element, path: str, attribute: str = "val") -> str | None:
        return _first(chain([paragraph], self._of(paragraph, "pPr", "pStyle")), f"pPr/{path}", attribute)

    def run_property(self, run: Element, paragraph: Element, name: str, attribute: str = "val") -> str | None:
        holders = chain([run], self._of(run, "rPr", "rStyle"), self._of(paragraph, "pPr", "pStyle"))
        return _first(holders, f"rPr/{name}", attribute)

    def _of(self, element: Element, *steps: str) -> list[Element]:
        return self._ancestry.get(value_at(element, *steps) or "", [])


def value_at(element: Element, *steps: str) -> str | None:
    found = element.find("/".join(WORD + step for step in steps))
    return None if found is None else found.get(f"{WORD}val")


def _first(holders: Iterable[Element], path: str, attribute: str) -> str | None:
    """A switch that states no value is on."""
    found = (holder.find(WORD + path.replace("/", f"/{WORD}")) for holder in holders)
    return next((one.get(WORD + attribute, "on") for one in found if one is not None), None)
