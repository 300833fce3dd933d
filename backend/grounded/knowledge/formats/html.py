"""Turns HTML into the plain Markdown that every parser gives."""

import re
from collections.abc import Sequence
from typing import Any, cast

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from grounded.knowledge.formats.footnotes import with_notes_placed
from grounded.knowledge.formats.html_appearance import APPEARANCE, appearance_of
from grounded.knowledge.formats.html_styles import styles_of
from grounded.knowledge.formats.html_tabs import controlled_by
from grounded.knowledge.formats.html_widgets import put_notes_at_their_marks, write_out_widgets
from grounded.knowledge.formats.rows import WIDEST_SPAN, labelled_values, markdown_table
from grounded.knowledge.formats.transcriber import Appearance, Transcriber, as_struck_heading
from grounded.knowledge.types import UnreadableError

UNSEEN_TAGS = ("script", "style", "svg", "template", "noscript", "iframe", "video", "audio", "canvas", "select")
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
DEEPEST_NESTING = 300
# The converter knows nothing of these, and would run their words into the next element's.
_PLAIN_BLOCKS = ("address", "aside", "center", "fieldset", "figure", "footer", "form", "header", "legend", "main")


def markdown_of(element: Tag, transcriber: Transcriber) -> str:
    """Takes a part of what `parse_html` gave."""
    _transcribe(element, transcriber)
    put_notes_at_their_marks(element)
    converter = _Converter(heading_style="atx", bullets="-", escape_asterisks=False, escape_underscores=False)
    return with_notes_placed(converter.convert_soup(element)).strip()


def parse_html(html: str) -> BeautifulSoup:
    """With what is drawn written out, and each element marked with how it appears."""
    # With a tag in front, Beautiful Soup neither takes a short text for a filename nor warns about XHTML.
    page = _ShallowSoup(f"<!doctype html><html>{html}", "lxml")
    styles = styles_of(page)
    # The styles go by each element's `id()`, which a new element could get if an old one were freed.
    elements = page.find_all(True)
    controlled = {name for element in elements if element.attrs for name in controlled_by(element)}
    for element in elements:
        if appearance := appearance_of(element, styles.get(id(element), {}), controlled):
            element[APPEARANCE] = appearance
    write_out_widgets(page, styles)
    for unseen in page.find_all((*UNSEEN_TAGS, "annotation")):
        unseen.extract()
    return page


def _transcribe(root: Tag, transcriber: Transcriber) -> None:
    marked = root.find_all(True, attrs={APPEARANCE: True})
    for element in marked:
        appearance = cast(Appearance, element.attrs.pop(APPEARANCE)) if not element.decomposed else None
        if appearance is None or (appearance == "hidden" and element.get("role") == "tabpanel"):
            continue
        if appearance == "struck" and _is_whole_heading(element):
            element.name = element.name if element.name in HEADINGS else "span"
            element.string = as_struck_heading(element.get_text())
        elif appearance != "raised":
            transcriber.leave_out(appearance, element.get_text(" "))
            _empty(element, keeps_its_place=element.name in ("td", "th") and appearance == "struck")
        elif not element.select_one('a[href^="#"]') and not element.find_parent("a", href=True):
            element.replace_with(transcriber.written(appearance, element.get_text()))
        else:
            element.name = "sup"
    if marked:
        root.smooth()


def _is_whole_heading(element: Tag) -> bool:
    heading = element if element.name in HEADINGS else element.find_parent(HEADINGS)
    return heading is not None and heading.get_text(strip=True) == element.get_text(strip=True)


def _empty(element: Tag, *, keeps_its_place: bool) -> None:
    if keeps_its_place:
        element.clear(decompose=True)
    else:
        element.decompose()


class _ShallowSoup(BeautifulSoup):
    """Stops parsing at the first tag that is too deep."""

    def pushTag(self, tag: Tag) -> None:  # noqa: N802
        if len(self.tagStack) > DEEPEST_NESTING:
            raise UnreadableError(f"Its tags are nested more than {DEEPEST_NESTING} deep. Save it as PDF and add that.")
        super().pushTag(tag)


class _Converter(MarkdownConverter):
    def process_tag(self, node: Tag, parent_tags: set[str] | None = None) -> str:
        if node.name == "table":
            return f"\n\n{self._table(node)}\n\n"
        text = str(super().process_tag(node, parent_tags))  # type: ignore[misc]
        opens_accordion = node.name == "button" and node.has_attr("aria-expanded") and not node.find_parent("p")
        is_block = (node.name in _PLAIN_BLOCKS or opens_accordion) and "_inline" not in (parent_tags or ())
        return f"\n\n{text.strip()}\n\n" if is_block else text

    def convert_img(self, *_: Any, **__: Any) -> str:
        return ""

    def convert_hr(self, *_: Any, **__: Any) -> str:
        return "\n\n"

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        target, label = str(el.get("href", "")).strip(), text.strip()
        if target.startswith("#") and label in ("#", "¶", "↑", "↩", "§", "\u200b"):
            return ""
        if not label or "\n" in label or "_noformat" in parent_tags or re.match(r"$|#|javascript:|data:", target):
            return text
        return text.replace(label, f"[{label}]({target.replace(' ', '%20')})", 1)

    def convert_strong(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Only a whole line in bold means something: it serves as a heading."""
        is_whole_line = el.parent is not None and el.parent.name == "p" and el.parent.get_text() == el.get_text()
        return f"**{text.strip()}**" if is_whole_line and text.strip() and "\n" not in text.strip() else text

    def convert_em(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """A raised link within the page only points to a note."""
        link = el.find("a") or el.find_parent("a")
        return "" if not text.strip() or (link and str(link.get("href")).startswith("#")) else f" {text}"

    def convert_mfrac(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        terms = (self._contents(term) for term in el.find_all(True, recursive=False))
        return ("/" if el.name == "mfrac" else "^").join(term if term.isalnum() else f"({term})" for term in terms)

    def convert_msqrt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"√({text.strip()})"

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n**{' '.join(text.strip('* ').split())}**\n\n" if text.strip() else ""

    convert_b, convert_i, convert_msup = convert_strong, convert_em, convert_mfrac
    convert_dd = convert_td = convert_th = convert_caption = convert_summary

    def _table(self, table: Tag) -> str:
        rows = [row for row in table.find_all("tr") if row.find_parent("table") is table]
        cells = [row.find_all(("td", "th"), recursive=False) for row in rows]
        captions = [self._contents(caption) for caption in table.find_all("caption", recursive=False)]
        # E-mails and old pages use tables to place things, and such a table has no columns to name.
        places_things = table.get("role") == "presentation" or (table.find("h1") and not table.find("th"))
        if places_things or len(rows) < 2 or max(map(len, cells)) < 2:
            return "\n\n".join([*captions, *(self._as_block(cell) for row in cells for cell in row)])
        if len(cells[0]) == 1 and _span(cells[0][0], "colspan") > 1 and _span(cells[0][0], "rowspan") == 1:
            captions.append(self._contents(cells.pop(0)[0]))
        grid = self._grid(cells)
        has_labels = all([cell.name for cell in row] == ["th", "td"] for row in cells) and set(map(len, grid)) == {2}
        return "\n\n".join([*captions, labelled_values(grid) if has_labels else markdown_table(grid)])

    def _grid(self, cells: Sequence[Sequence[Tag]]) -> list[list[str]]:
        """A cell that spans rows or columns stands in each, so that each row can be quoted alone."""
        grid: list[dict[int, str]] = [{} for _ in cells]
        for number, row in enumerate(cells):
            column = 0
            for cell in row:
                while column in grid[number]:
                    column += 1
                text = re.sub(r"(?<!--- )\|(?: --- \|)+\n|^#+ ", "", self._contents(cell), flags=re.MULTILINE)
                # Alone in its row, it is a note or a title, and no value of each column.
                repeated = text if len(row) > 1 else ""
                for spanned in grid[number : number + _span(cell, "rowspan")]:
                    spanned.update(dict.fromkeys(range(column, column + _span(cell, "colspan")), repeated))
                    spanned[column] = text
        return [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in grid]

    def _as_block(self, cell: Tag) -> str:
        """In a cell, headings and paragraphs would run together."""
        cell.name = "div"
        return self._contents(cell)

    def _contents(self, cell: Tag) -> str:
        return self.process_tag(cell, set()).strip()


def _span(cell: Tag, name: str) -> int:
    value = str(cell.get(name, ""))
    return min(max(int(value), 1), WIDEST_SPAN) if re.fullmatch(r"[0-9]{1,6}", value) else 1
