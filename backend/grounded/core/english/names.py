"""The name by which to greet the sender of a message."""

import re

_NAME = re.compile(r"[^\W\d_]{2,}(?:[-'’][^\W\d_]+)*")
_TITLES = frozenset(["dr", "mr", "mrs", "ms", "mx", "prof"])
# How a shared mailbox or a firm names itself.
_NO_PERSON = re.compile(
    r"\b(?:the|accounts?|accounting|admin|billing|contact|department|desk|finance|form|help|helpdesk|hr|info|it|office"
    r"|reply|noreply|sales|services?|shop|support|team|gmbh|inc|llc|ltd|plc)\b",
    re.IGNORECASE,
)


def first_name(display_name: str) -> str:
    """Empty unless it is plainly a person's: a wrong one is worse than none."""
    family, comma, given = display_name.partition(",")
    first = next(iter((given if comma else family).split()), "")
    if not _NAME.fullmatch(first) or first.lower() in _TITLES or _NO_PERSON.search(display_name):
        return ""
    return first.title() if first.islower() or first.isupper() else first
