"""Fills in an HTTP tool's templates. The request that is shown and the one that is sent both come from here."""

import json
import re
from collections.abc import Callable, Mapping
from urllib.parse import quote

from pydantic import JsonValue

from grounded.approvals.tools.http_spec import PLACEHOLDER, HttpToolSpec, placeholders
from grounded.approvals.types import Arguments, OutgoingRequest
from grounded.core.errors import InvalidInputError


def build_request(spec: HttpToolSpec, arguments: Arguments, secrets: Mapping[str, str] | None) -> OutgoingRequest:
    """Without `secrets`, each is left as `${ITS_NAME}`."""
    for name in placeholders(spec.url.partition("?")[0], "argument"):
        _check_path_argument(name, _as_text(arguments[name]))

    def fill(template: str, escape: Callable[[str], str] = str) -> str:
        def value_of(placeholder: re.Match[str]) -> str:
            if placeholder["argument"]:
                return escape(_as_text(arguments[placeholder["argument"]]))
            return placeholder[0] if secrets is None else escape(secrets[placeholder["secret"]])

        return PLACEHOLDER.sub(value_of, template)

    def fill_json(template: JsonValue) -> JsonValue:
        if isinstance(template, dict):
            return {key: fill_json(value) for key, value in template.items()}
        if isinstance(template, list):
            return [fill_json(item) for item in template]
        if not isinstance(template, str):
            return template
        whole = PLACEHOLDER.fullmatch(template)
        return arguments[whole["argument"]] if whole and whole["argument"] else fill(template)

    # A compressed reply could grow far past the size limit.
    defaults = {"accept": "application/json", "accept-encoding": "identity", "user-agent": "grounded-support"}
    if spec.body is not None:
        defaults["content-type"] = "application/json"
    return OutgoingRequest(
        method=spec.method,
        url=fill(spec.url, escape_for_url),
        headers=defaults | {name.lower(): fill(value) for name, value in spec.headers.items()},
        body=None if spec.body is None else json.dumps(fill_json(spec.body), ensure_ascii=False),
        rehearsal=spec.rehearsal,
    )


def escape_for_url(text: str) -> str:
    return quote(text, safe="")


def _check_path_argument(name: str, value: str) -> None:
    # Escaping is not enough here: many servers and proxies decode %2F and resolve dots before they route.
    if "/" in value or "\\" in value or not value.partition(";")[0].strip(". "):
        raise InvalidInputError(f"{name} goes into the URL's path, so it cannot be empty, be dots or hold a slash.")


def _as_text(value: JsonValue) -> str:
    return value if isinstance(value, str) else json.dumps(value)
