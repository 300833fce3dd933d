"""Numbers with their units, read so that "seven days", "7 days" and "a week" are the same figure."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), start=2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "k": 10**3, "million": 10**6, "billion": 10**9}

# Spellings -> what is measured, and how many of its smallest unit. Months and working days have no length in days.
_UNITS = {
    r"milliseconds?|ms": ("time", 1),
    r"seconds?|secs?|(?<=\d)s": ("time", 1_000),
    r"minutes?|mins?": ("time", 60_000),
    r"hours?|hrs?|h": ("time", 3_600_000),
    r"(?:calendar[ -])?days?": ("time", 86_400_000),
    r"weeks?": ("time", 7 * 86_400_000),
    r"(?:business|working)[ -]days?": ("working days", 1),
    r"(?:business|working)[ -]hours?": ("working hours", 1),
    r"months?": ("months", 1),
    r"years?": ("months", 12),
    r"%|per ?cent": ("percent", 1),
    r"\$|usd|(?:us )?dollars?": ("dollars", 1),
    r"€|eur|euros?": ("euros", 1),
    r"£|gbp": ("sterling", 1),
    r"lbs?": ("weight in pounds", 1),
    r"pounds?": ("pounds", 1),
    r"bytes?": ("bytes", 1),
    r"ki?b|kilobytes?": ("bytes", 2**10),
    r"mi?b|megabytes?": ("bytes", 2**20),
    r"gi?b|gigabytes?": ("bytes", 2**30),
    r"ti?b|terabytes?": ("bytes", 2**40),
    r"(?::00 ?)?a\.?m": ("morning", 1),
    r"(?::00 ?)?p\.?m": ("afternoon", 1),
}
# The word stands for either, but the sign and the abbreviation never stand for each other.
_EITHER_POUND = ({"pounds", "sterling"}, {"pounds", "weight in pounds"})
_UNIT = rf"(?:{'|'.join(_UNITS)})(?![a-z\d])"
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_WORD = rf"(?:{'|'.join(_NUMBER_WORDS)})\b"
_SPELLED = rf"\b(?:{_WORD}|(?:half )?a(?= {_SCALE}))(?:[ -](?:{_SCALE}(?: and(?= {_WORD}))?|{_WORD}))*"
_DIGITS = r"(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?!\.?\d)"
_AMOUNT = rf"(?:{_DIGITS}|{_SPELLED})(?: and a half)?(?: ?{_SCALE})?|\b(?:half )?an?(?= (?:hour|day|week|month|year)\b)"
_HALF = re.compile(r"half an?|a half")
_FIGURE = re.compile(
    rf"(?:(?P<sign>[$€£]) ?)?(?P<amount>{_AMOUNT})"
    # The first figure of "5 to 10 days" has the unit of the second.
    rf"(?:(?=(?: ?[-–] ?| (?:to|or|and) )(?:{_AMOUNT})[ -]?(?P<shared>{_UNIT}))|[ -]?(?P<unit>{_UNIT}))?",
    re.I,
)


@dataclass(frozen=True)
class Figure:
    text: str
    start: int
    end: int
    number: Decimal
    unit: str
    measure: str | None
    """What the unit measures; None when it has no unit that is known here."""
    quantity: Decimal

    @property
    def is_idiom(self) -> bool:
        """As in "one of the plans" and "60 requests a day", which count nothing."""
        words = self.text.casefold().split()
        return words == ["one"] or (words[0] in ("a", "an") and self.number == 1)

    def equals(self, other: "Figure") -> bool:
        if self.measure is None and other.measure is None and self.number != int(self.number):
            # A decimal with no unit is likely a version, and 3.10 is not 3.1.
            return str(self.number) == str(other.number)
        measures = {self.measure, other.measure}
        return (len(measures) == 1 or measures in _EITHER_POUND) and self.quantity == other.quantity


def figures_in(text: str) -> list[Figure]:
    found = []
    for match in _FIGURE.finditer(text):
        number = _value(match["amount"])
        unit = match["sign"] or match["unit"] or match["shared"] or ""
        measure, size = _meaning(unit)
        found.append(Figure(match[0], match.start(), match.end(), number, unit, measure, number * size))
    return found


def counted(text: str) -> list[Figure]:
    return [figure for figure in figures_in(text) if not figure.is_idiom]


def is_stated(figure: Figure, stated: list[Figure]) -> bool:
    """Either side may leave the unit out, as a table does whose header gives it."""
    return any(
        figure.equals(other) or (figure.number == other.number and (figure.measure is None) != (other.measure is None))
        for other in stated
    )


def respelled(text: str, stated: list[Figure]) -> str:
    """With "two weeks" written as the "14 days" of the evidence, because small models do no arithmetic."""
    for figure in reversed(counted(text)):
        twins = [other for other in stated if figure.equals(other)]
        if twins and all(twin.number != figure.number for twin in twins):
            text = f"{text[: figure.start]}{twins[0].number} {twins[0].unit}{text[figure.end :]}"
    return text


@lru_cache(maxsize=1000)
def _meaning(spelling: str) -> tuple[str | None, int]:
    for pattern, meaning in _UNITS.items():
        if re.fullmatch(rf"0(?:{pattern})", f"0{spelling}", re.I):
            return meaning
    return None, 1


def _value(amount: str) -> Decimal:
    total = group = Decimal(0)
    for token in re.findall(r"[\d.]+|[^\W\d]+", _HALF.sub("0.5", amount.casefold().replace(",", ""))):
        scale = _SCALES.get(token)
        if token[0].isdigit():
            group += Decimal(token)
        elif token in ("a", "an"):
            group += 1
        elif scale is None:
            group += _NUMBER_WORDS.get(token, 0)
        elif scale < _SCALES["thousand"]:
            group *= scale
        else:
            total, group = total + group * scale, Decimal(0)
    return total + group
