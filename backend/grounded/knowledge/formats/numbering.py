"""The number of a step or a clause, in the style that its list has."""

from string import ascii_lowercase

_ROMAN = {"c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def numeral(number: int, style: str) -> str:
    """`style` is how the list writes its first number: "a", "A", "i" or "I". Any other gives digits."""
    text = str(number)
    if style in ("a", "A") and 0 < number <= len(ascii_lowercase):
        text = ascii_lowercase[number - 1]
    elif style in ("i", "I") and number > 0:
        text = ""
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            text += letters * times
    return text.upper() if style.isupper() else text
