"""Puts each footnote with the words that it qualifies, so that they are not quoted without it."""

import re

from grounded.core.markdown.blocks import blocks
from grounded.core.markdown.sentences import sentence_spans

LONGEST_ASIDE = 200
# Unicode keeps these two characters for a program's own use.
NOTE_START, NOTE_END = "\ufdd1", "\ufdd2"

_NOTE = re.compile(rf"(?P<stop>[.,;:!?]?) ?{NOTE_START}(?P<words>[^{NOTE_START}{NOTE_END}]*){NOTE_END}")


def with_notes_placed(markdown: str) -> str:
    """Takes text in which each note stands where its mark did, between `NOTE_START` and `NOTE_END`."""
    if NOTE_START not in markdown:
        return markdown
    markdown = _NOTE.sub(lambda note: " ".join(note[0].split()), markdown)
    pieces, done = [], 0
    for block in blocks(markdown):
        # A paragraph would cut a table or a list in two.
        text = _placed(markdown[block.start : block.end], has_room_below=block.kind not in ("row", "item"))
        pieces += [markdown[done : block.start], text]
        done = block.end
    return re.sub(f"[{NOTE_START}{NOTE_END}]", " ", "".join([*pieces, markdown[done:]]))


def _placed(block: str, *, has_room_below: bool) -> str:
    """A short note goes into its sentence, in brackets. A longer one, or a heading's, goes below."""
    below = []

    def in_place(note: re.Match[str]) -> str:
        words = note["words"].strip()
        is_short = len(words) <= LONGEST_ASIDE and len(sentence_spans(words)) == 1
        if has_room_below and (not is_short or block.startswith("#")):
            below.append(words)
            return note["stop"]
        return f" ({words.removesuffix('.')}){note['stop']}"

    return "\n\n".join([_NOTE.sub(in_place, block), *below])
