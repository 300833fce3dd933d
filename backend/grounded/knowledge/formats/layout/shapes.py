"""Text with a place on the page. Heights grow upward, as in a PDF."""

from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

# Word draws its bullets from a symbol font, at code points for private use.
BULLET = r"[•●○◦▪■□‣⁃·–*\-\uf0a7\uf0b7\uf0d8\uf0fc]"
TICK_OR_BOX = "[✓✔✗✘☑☒☐]"
MARGIN = 0.11


class Rectangle(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def between(cls, *points: tuple[float, float]) -> "Rectangle":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def area(self) -> float:
        return self.width * self.height

    def around(self, other: "Rectangle") -> "Rectangle":
        return Rectangle(
            min(self.left, other.left),
            min(self.bottom, other.bottom),
            max(self.right, other.right),
            max(self.top, other.top),
        )

    def turned(self, quarter_turns: int) -> "Rectangle":
        """Clockwise, about the origin."""
        left, bottom, right, top = self
        for _ in range(quarter_turns % 4):
            left, bottom, right, top = bottom, -right, top, -left
        return Rectangle(left, bottom, right, top)

    def inset(self, across: float, down: float) -> "Rectangle":
        return Rectangle(self.left + across, self.bottom + down, self.right - across, self.top - down)

    def middle_line(self) -> "Rectangle":
        return self.inset(0, self.height / 2)

    def overlaps(self, other: "Rectangle") -> bool:
        return self.shared_width(other) >= 0 and min(self.top, other.top) >= max(self.bottom, other.bottom)

    def shared_width(self, other: "Rectangle") -> float:
        """Negative by their distance, when neither is over the other."""
        return min(self.right, other.right) - max(self.left, other.left)

    def is_level_with(self, other: "Rectangle") -> bool:
        return min(self.top, other.top) - max(self.bottom, other.bottom) > min(self.height, other.height) * 0.45


@dataclass(frozen=True, slots=True)
class Piece:
    """Words that follow each other on one line, with no wide gap."""

    text: str
    area: Rectangle
    size: float
    bold: bool
    monospaced: bool

    def joined(self, word: "Piece") -> "Piece":
        touches = word.area.left - self.area.right < word.size * 0.05 and not word.text[0].isalnum()
        return Piece(
            f"{self.text}{'' if touches else ' '}{word.text}",
            self.area.around(word.area),
            self.size if len(self.text) >= len(word.text) else word.size,
            self.bold and word.bold,
            self.monospaced and word.monospaced,
        )


@dataclass(frozen=True, slots=True)
class Sheet:
    frame: Rectangle
    pieces: list[Piece]
    """In the order in which they were drawn."""

    def is_in_margin(self, piece: Piece) -> bool:
        depth = min(self.frame.top - piece.area.bottom, piece.area.top - self.frame.bottom)
        return depth < self.frame.height * MARGIN


@dataclass(slots=True)
class Box:
    """A paragraph, a heading, a list item or a cell."""

    lines: list[Piece]
    area: Rectangle

    @classmethod
    def of(cls, lines: list[Piece]) -> "Box":
        return cls(lines, reduce(Rectangle.around, (line.area for line in lines)))

    def add(self, line: Piece) -> None:
        self.lines.append(line)
        self.area = self.area.around(line.area)


@dataclass(frozen=True, slots=True)
class Grid:
    rows: list[list[Box]]

    @property
    def area(self) -> Rectangle:
        return reduce(Rectangle.around, (cell.area for row in self.rows for cell in row))
