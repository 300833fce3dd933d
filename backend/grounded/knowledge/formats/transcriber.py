"""Decides, for every format, what the look of some text means.

A parser says how a piece of text appears, and writes what it gets back. Evidence is what a reader of the document
sees: hidden, crossed-out and commented text is none, and a tick or a raised digit keeps its meaning.
"""

import re
from collections import Counter
from itertools import accumulate, pairwise
from typing import Literal

from grounded.knowledge.formats.tidy import normalised
from grounded.knowledge.types import UNCLEAR, Extract, Omission, OmissionKind

Appearance = OmissionKind | Literal["raised"]

TICK, CROSS, TICKED_BOX, CROSSED_BOX, EMPTY_BOX = "✓", "✗", "☑", "☒", "☐"
MOST_LISTED = 500
LONGEST_LISTED = 1000
LONGEST_LABEL = 80

_NAMES: dict[OmissionKind, tuple[str, str]] = {
    "hidden": ("hidden part", "hidden parts"),
    "struck": ("crossed-out part", "crossed-out parts"),
    "comment": ("comment", "comments"),
    "unpublished": ("unpublished entry", "unpublished entries"),
    "unclear": ("figure that is too unclear to read", "figures that are too unclear to read"),
    "unknown": ("part that could not be understood", "parts that could not be understood"),
}
# A symbol font draws these where another font has letters, so "ü" in Wingdings is a tick.
_SYMBOLS = {
    "wingdings": str.maketrans("üûþýx¨opqr", TICK + CROSS + TICKED_BOX + CROSSED_BOX * 2 + EMPTY_BOX * 5),
    "wingdings2": str.maketrans("PORQST£*", TICK + CROSS + TICKED_BOX + CROSSED_BOX * 3 + EMPTY_BOX * 2),
    "webdings": str.maketrans("arc", TICK + CROSS + EMPTY_BOX),
    "marlett": str.maketrans("abr", TICK + TICK + CROSS),
    "symbol": str.maketrans("abdlmpDSW£³´Ö", "αβδλμπΔΣΩ≤≥×√"),
}
_SYMBOL_FONT = re.compile(r"wingdings[23]?|webdings|marlett|^symbol$")
# Word also writes each of those letters so far into the area for private use.
_PRIVATE_USE = 0xF000
# An ordinal's ending, a trade mark or an asterisk cannot be taken for a part of the figure before it.
_READS_THE_SAME_LOWERED = re.compile(r"st|nd|rd|th|er|re|ème|TM|SM|[\W_ºª]*|[\[(*†].*")
# `[ ]` and `[x]` are boxes where they start a line, an item or a cell, but not in code.
_TYPED_BOX = re.compile(
    r"^[ \t>]*+(?P<fence>```|~~~)(?s:.*?)^[ \t>]*+(?P=fence)"
    r"|(?P<before>^[ \t>]*+(?:(?:[-*+]|\d+[.)])[ \t]+)?|\| )\[(?P<mark>[ xX])\](?= )",
    re.MULTILINE,
)
_BOXES = f"[{TICKED_BOX}{EMPTY_BOX}]"
_BOX = re.compile(rf"(?<=\| )(?P<cell>{_BOXES})(?= \|)|{_BOXES}(?!\ufe0f| \(not ticked\)) *")


class Transcriber:
    """One for each file that is read."""

    def __init__(self, *, guesses: bool = False) -> None:
        """With `guesses`, an unclear figure stays as it was read. That suits text which is never quoted."""
        self._guesses = guesses
        self.counts: Counter[OmissionKind] = Counter()
        self._listed: list[Omission] = []

    def written(self, appearance: Appearance | None, text: str) -> str:
        """What stands in the extracted text for `text`."""
        words = " ".join(normalised(text).split()) if appearance else ""
        if not appearance or not words or (appearance == "unclear" and self._guesses):
            return text
        if appearance == "raised":
            return text if _READS_THE_SAME_LOWERED.fullmatch(words) else f"^{text.lstrip()}"
        self.counts[appearance] += 1
        if len(self._listed) < MOST_LISTED:
            self._listed.append(Omission(kind=appearance, text=words[:LONGEST_LISTED]))
        return UNCLEAR if appearance == "unclear" else ""

    def leave_out(self, kind: OmissionKind, text: str) -> None:
        """For what has no place in the running text, such as a note in the margin."""
        self.written(kind, text)

    def finished(self, extract: Extract) -> Extract:
        """Puts boxes into words, and reports what was left out. The report only counts, since it is widely shown."""
        bounds = pairwise([*(extract.page_starts or [0]), len(extract.text)])
        pages = [_BOX.sub(_in_words, _TYPED_BOX.sub(_as_drawn, extract.text[start:end])) for start, end in bounds]
        starts = tuple(accumulate(map(len, pages[:-1]), initial=0)) if extract.page_starts else ()
        counts = ", ".join(f"{count:,} {_NAMES[kind][count > 1]}" for kind, count in self.counts.items())
        warnings = (*extract.warnings, f"Left out: {counts}.") if counts else extract.warnings
        changes = {"text": "".join(pages), "page_starts": starts, "warnings": warnings}
        return extract.model_copy(update=changes | {"omissions": tuple(self._listed)})


def box(*, is_ticked: bool) -> str:
    return TICKED_BOX if is_ticked else EMPTY_BOX


def in_font(text: str, font: str | None) -> str:
    """The ticks, boxes and signs that a symbol font draws for `text`. Any other text stays."""
    family = _SYMBOL_FONT.search((font or "").lower().replace(" ", ""))
    if not family:
        return text
    symbols = _SYMBOLS.get(family[0], {})
    return text.translate(symbols | {_PRIVATE_USE + code: symbol for code, symbol in symbols.items()})


def as_struck_heading(text: str) -> str:
    """It stays, marked, or the text below it would pass for more of the section above."""
    return f"{text.strip()} (crossed out)"


def as_label(text: str) -> str:
    """The title of a call-out or a tab, as a line of its own."""
    text = " ".join(text.split())
    return f"**{text}**" if text and len(text) <= LONGEST_LABEL and "*" not in text else text


def _as_drawn(typed: re.Match[str]) -> str:
    return typed[0] if typed["fence"] else typed["before"] + box(is_ticked=typed["mark"] != " ")


def _in_words(found: re.Match[str]) -> str:
    """To a model, and to someone in a hurry, an empty box looks like a bullet."""
    if found["cell"]:
        return "Yes" if found["cell"] == TICKED_BOX else "No"
    ends_line = found.string[found.end() : found.end() + 1] in ("", "\n")
    words = TICKED_BOX if found[0].startswith(TICKED_BOX) else f"{EMPTY_BOX} (not ticked)"
    return words if ends_line else f"{words} "
