"""Joins words into pieces of lines, which part where a table's cells do."""

import re
from collections import Counter
from collections.abc import Container, Sequence

from grounded.knowledge.formats.layout.shapes import BULLET, Piece

# The widest space within a piece, in units of the font's size.
AFTER_A_WORD = 1.0
BEFORE_A_COLUMN = 0.65
AFTER_A_BULLET = 4.0

_NUMBERING = re.compile(rf"{BULLET}|\d{{1,2}}[.)]|[a-z][.)]")


def pieces_of(words: Sequence[Piece]) -> list[Piece]:
    """The rows with room between their cells show where the columns are, for those without."""
    starts = Counter(round(piece.area.left) for piece in _joined(words, column_edges=()))
    return _joined(words, column_edges={edge for edge, count in starts.items() if count > 1})


def _joined(words: Sequence[Piece], column_edges: Container[int]) -> list[Piece]:
    pieces: list[Piece] = []
    for word in words:
        if pieces and _goes_on(pieces[-1], word, column_edges):
            pieces[-1] = pieces[-1].joined(word)
        else:
            pieces.append(word)
    return pieces


def _goes_on(piece: Piece, word: Piece, column_edges: Container[int]) -> bool:
    widest = BEFORE_A_COLUMN if round(word.area.left) in column_edges else AFTER_A_WORD
    if _NUMBERING.fullmatch(piece.text):
        widest = AFTER_A_BULLET
    # Measured to either side, since Arabic and Hebrew run leftward.
    gap, size = -piece.area.shared_width(word.area), max(piece.size, word.size)
    return piece.area.is_level_with(word.area) and -size < gap < size * widest
