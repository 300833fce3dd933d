"""The [n] labels in an answer. Only the server writes them."""

import re
from collections.abc import Iterable

_SOURCE = r"(?:(?:source|passage|doc|document|ref|reference|citation|fact|quote)s?[ :#]*|[\^#S])?"
_NUMBERS = rf"{_SOURCE}\d+(?:\s*(?:[,;–-]|and)\s*{_SOURCE}\d+)*"
_LABEL = (
    rf"\[\[{_NUMBERS}\]\]|\\?\[\s*{_NUMBERS}\s*\\?\](?:\([^()\s]*\))?|【[^【】]*】|\((?:source|passage)s? [\d, ]+\)"
)
_CODE = r"(?P<fence>```+|~~~+).*?(?:(?P=fence)|\Z)|`[^`\n]+`"
_CODE_OR_LABEL = re.compile(rf"(?P<code>{_CODE})|(?<![ \t])[ \t]*(?:{_LABEL}|\[[\d, ]*\d[, ]*\Z)", re.I | re.S)
_FOOTNOTE = r"(?<=[.,;!?])(?:\[\d+\](?!\())+|\[\^\d+\]"
_CODE_OR_LOOKALIKE = re.compile(rf"(?P<code>{_CODE})|(?P<footnote>{_FOOTNOTE})|(?<![\w\])])\[{_NUMBERS}\](?!\()", re.S)
_INDEXED_NAME = re.compile(r"\w{1,100}+(?:\(\)|\[\w++\])*+\Z")
_ENDS_IN_BLOCK = re.compile(r"(?:```|~~~|\|)\s*\Z")
_LONGEST_NAME = 80


def without_labels(text: str, evidence: str = "") -> str:
    """Code is left alone. `argv[1]` and `days[1]` look alike, so a name keeps its index if the evidence indexes it."""

    def keep_or_remove(match: re.Match[str]) -> str:
        name = _INDEXED_NAME.search(match.string, max(match.start() - _LONGEST_NAME, 0), match.start())
        is_index = name is not None and match[0].startswith("[") and f"{name[0]}[" in evidence
        return match[0] if match["code"] or is_index else ""

    # Removing the inner label of "[5[1]]" leaves another.
    while (cleaned := _CODE_OR_LABEL.sub(keep_or_remove, text)) != text:
        text = cleaned
    return text


def without_lookalikes(quote: str) -> str:
    """A document's own brackets would pass for labels. A footnote mark goes; a value such as [0, 1] becomes code."""

    def disarmed(match: re.Match[str]) -> str:
        if match["code"]:
            return match[0]
        return "" if match["footnote"] else f"`{match[0]}`"

    return _CODE_OR_LOOKALIKE.sub(disarmed, quote)


def labelled(text: str, numbers: Iterable[int]) -> str:
    labels = " ".join(f"[{number}]" for number in sorted(set(numbers)))
    if not labels:
        return text
    # On the line of a closing fence or a table row, a label would break the block.
    return text + ("\n\n" if _ENDS_IN_BLOCK.search(text) else " ") + labels
