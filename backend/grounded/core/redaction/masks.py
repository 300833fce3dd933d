"""Masking of secrets and contact details, which leaves the rest of a support message as it was."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import quote, unquote

from grounded.core.redaction import credentials
from grounded.core.redaction.mentions import MENTIONED
from grounded.core.redaction.numbers import PRIVATE_NUMBERS, SECRET_NUMBERS
from grounded.core.redaction.rules import EMAIL, LINE_BREAK, SECRET, PatternRule, Rule, compiled

# The lookahead spares a package at a version, and an image for a dense screen.
_EMAIL = compiled(
    rf"""(?u: (?<![\w.+%-]) [\w.+%-]++ (?:'[\w.+-]++)?
    (?: {LINE_BREAK}?+@{LINE_BREAK}?+ | [ ]@[ ] | [ ]?[(\[]at[)\]][ ]? ) (?!\d+\.\d|\dx\.)
    (?: [\w-]{{1,63}}+ (?:\. | [ ]?[(\[]dot[)\]][ ]?) ){{1,8}} [^\W\d_]{{2,24}} )"""
)
_CONTACT_DETAILS = (PatternRule(_EMAIL, bool, EMAIL), *PRIVATE_NUMBERS)
# One name, value or folder of a URL, with an escape in it.
_ESCAPED = compiled(r"(?<![\w.~%+-]) [\w.~+-]*+ %[\da-f]{2} [\w.~%+-]*+")
_NUMBER = re.compile(r"[\d\s().+-]+")


def mask_secrets(text: str) -> str:
    """Masks passwords, tokens, keys, and card and social security numbers, which are stored nowhere."""
    return _masked(text, (_secrets,))


def mask_private(text: str) -> str:
    """Masks secrets, and e-mail addresses, phone numbers and bank accounts too."""
    return _masked(text, (_secrets, *_CONTACT_DETAILS))


def mask_json(value: Any, mask: Rule = mask_secrets) -> Any:
    """Masks every string in JSON data, and the whole value of a field that is named like a secret."""
    if isinstance(value, str):
        return _mask_string(value, mask)
    if isinstance(value, Mapping):
        return {mask(name): _mask_field(name, item, mask) for name, item in value.items()}
    if isinstance(value, Sequence):
        return [mask_json(item, mask) for item in value]
    if isinstance(value, int) and (masked := mask(str(value))) != str(value):
        return masked
    return value


def _mask_string(text: str, mask: Rule) -> str:
    """A string may be JSON itself, as a request's body is. Its escapes would hide where a value begins."""
    if not text.startswith(("{", "[")):
        return mask(text)
    try:
        data = json.loads(text)
        masked = mask_json(data, mask)
    except (ValueError, RecursionError):
        return mask(text)
    # Decoding keeps only the last of two fields with one name.
    return mask(text) if masked == data else json.dumps(masked, ensure_ascii=False)


def _mask_field(name: str, value: Any, mask: Rule) -> Any:
    if value and value is not True and credentials.SECRET_FIELD.search(name):
        return SECRET
    if isinstance(value, str | int) and _NUMBER.fullmatch(str(value)):
        # Only its name tells a bare phone number from an order's.
        masked = mask(f"{name}: {value}").rpartition(": ")[2]
        return value if masked == str(value) else masked
    return mask_json(value, mask)


def _masked(text: str, rules: Sequence[Rule]) -> str:
    def unescaped(piece: re.Match[str]) -> str:
        plain = unquote(piece[0])
        masked = _applied(plain, rules)
        return piece[0] if masked == plain else quote(masked, safe="[]+")

    return _applied(_ESCAPED.sub(unescaped, text) if "%" in text else text, rules)


def _secrets(text: str) -> str:
    named = credentials.BY_NAME if credentials.SECRET_NAME.search(text) else ()
    rules: list[Rule] = [
        *credentials.BY_FORM,
        *SECRET_NUMBERS,
        *named,
        *MENTIONED,
        credentials.mask_wrapped_rests,
    ]
    return _applied(text, rules)


def _applied(text: str, rules: Iterable[Rule]) -> str:
    for rule in rules:
        text = rule(text)
    return text
