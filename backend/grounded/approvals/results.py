"""What is kept of a tool's result, and the values in it that an operator can use."""

import json
import re
from collections.abc import Iterator, Mapping

from pydantic import JsonValue

from grounded.core.redaction.masks import mask_json, mask_secrets

VALUE = re.compile(r"\{([\w.-]+)\}")
_CARD_FIELD = re.compile(r"card|payment|(?<![a-z])(?:pan|ccn?)(?![a-z])", re.IGNORECASE)


def kept_result(result: dict[str, JsonValue]) -> dict[str, JsonValue]:
    """One tracking number in ten passes for a card's, so a bare number is masked only under a name that says so."""
    cards = {value for path, value in _leaves(result, "") if _CARD_FIELD.search(path)}
    kept: dict[str, JsonValue] = mask_json(
        result, lambda text: text if text.isdecimal() and text not in cards else mask_secrets(text)
    )
    return kept


def values_in(result: Mapping[str, JsonValue]) -> dict[str, str]:
    """Of a service's reply, those in its body."""
    data = result.get("body", {name: value for name, value in result.items() if name != "summary"})
    return {path or "body": value for path, value in _leaves(data, "") if value}


def reply_line(template: str, arguments: Mapping[str, JsonValue], result: Mapping[str, JsonValue]) -> str | None:
    """None when a value is missing: half a sentence must not reach a customer."""
    values = dict(_leaves(dict(arguments), "")) | values_in(result)
    if not all(values.get(name) for name in VALUE.findall(template)):
        return None
    return VALUE.sub(lambda name: " ".join(values[name[1]].split()), template)


def _leaves(value: JsonValue, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, f"{path}.{name}" if path else str(name))
    elif value is not None:
        yield path, value if isinstance(value, str) else json.dumps(value)
