"""Masking of secrets and contact details, which leaves the rest of a support message as it was."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from grounded.core.redaction import patterns


def mask_secrets(text: str) -> str:
    """Masks passwords, tokens, keys and card numbers, which are stored nowhere."""
    text = _masked(text, patterns.SECRETS_BY_FORM)
    return _masked(text, patterns.SECRETS_BY_NAME) if patterns.SECRET_NAME.search(text) else text


def mask_private(text: str) -> str:
    """Masks secrets, and e-mail addresses and phone numbers too."""
    return _masked(mask_secrets(text), patterns.CONTACT_DETAILS)


def mask_json(value: Any, mask: Callable[[str], str] = mask_secrets) -> Any:
    """Masks every string in JSON data, and the whole value of a field that is named like a secret."""
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, Mapping):
        return {mask(name): _mask_field(name, item, mask) for name, item in value.items()}
    if isinstance(value, Sequence):
        return [mask_json(item, mask) for item in value]
    if isinstance(value, int) and (masked := mask(str(value))) != str(value):
        return masked
    return value


def _mask_field(name: str, value: Any, mask: Callable[[str], str]) -> Any:
    if value and value is not True and patterns.SECRET_FIELD.search(name):
        return patterns.SECRET
    return mask_json(value, mask)


def _masked(text: str, rules: Iterable[patterns.Rule]) -> str:
    for rule in rules:
        text = rule.apply(text)
    return text
