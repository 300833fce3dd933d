"""Finds where two sentences differ on a figure or on yes and no, and rewrites one to agree with the other.

If the two then say the same, they were about the same thing, and the difference was a disagreement.
"""

import re
from dataclasses import dataclass

from grounded.core.english.figures import Figure, figures_in

_RANGE_JOINER = re.compile(r" ?[-–] ?| (?:to|or|and) ")
_EXAMPLE = re.compile(r"\b(?:for example|for instance|e\.g\.|suppose|let's say|imagine)", re.IGNORECASE)
# Entailment models take "ask within 14 days" and "it takes 14 days" for the same, so a figure's role is read by rule.
_ROLES = [
    re.compile(
        r"\b(?:takes?|process(?:ed|es|ing)?|arrives?|appears?|reach(?:es)?|delivered|paid out|credited)\b", re.I
    ),
    re.compile(r"\b(?:extend\w*|increas\w+|reduc\w+|extra|additional|another)\b", re.I),
    re.compile(r"\b(?:minimum|at least)\b", re.I),
    re.compile(r"\bdefault", re.I),
]


@dataclass(frozen=True)
class _Amount:
    """A figure, or a range such as "5 to 10 days"."""

    figures: tuple[Figure, ...]

    @property
    def span(self) -> slice:
        return slice(self.figures[0].start, self.figures[-1].end)

    @property
    def kind(self) -> str | None:
        """Days, working days and months cannot be converted, but each can contradict the others."""
        measure = self.figures[-1].measure
        return "time" if measure in ("months", "working days", "working hours") else measure

    def equals(self, other: "_Amount") -> bool:
        return len(self.figures) == len(other.figures) and all(map(_about_equal, self.figures, other.figures))


def with_the_figure_of(one: str, other: str) -> str | None:
    """`other` with the figure that `one` gives, if just one differs. Two that differ are two rows of a price list."""
    ours, theirs = _amounts(one), _amounts(other)
    differing = [
        (our, their)
        for our in ours
        for their in theirs
        if our.kind == their.kind and not any(map(our.equals, theirs)) and not any(map(their.equals, ours))
    ]
    if len(differing) != 1 or _EXAMPLE.search(one) or _EXAMPLE.search(other):
        return None
    if any(bool(role.search(one)) != bool(role.search(other)) for role in _ROLES):
        return None
    our, their = differing[0]
    return " ".join(f"{other[: their.span.start]} {one[our.span].strip()}{other[their.span.stop :]}".split())


def _amounts(sentence: str) -> list[_Amount]:
    runs: list[list[Figure]] = []
    for figure in figures_in(sentence):
        if figure.is_idiom:
            continue
        last = runs[-1][-1] if runs else None
        if last and last.measure == figure.measure and _RANGE_JOINER.match(sentence[last.end : figure.end]):
            runs[-1].append(figure)
        else:
            runs.append([figure])
    return [_Amount(tuple(run)) for run in runs]


def _about_equal(one: Figure, other: Figure) -> bool:
    """One month and 30 days do not disagree."""
    if one.measure == other.measure:
        return one.equals(other)
    days = {figure.measure: float(figure.quantity) for figure in (one, other)}
    if days.keys() == {"months", "time"}:
        return 28 <= days["time"] / 86_400_000 / (days["months"] or 1) <= 31
    return one.number == other.number
