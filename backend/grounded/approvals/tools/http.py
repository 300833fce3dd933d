"""The team's own HTTP tools: reads the file that allows them, and sends their requests."""

import asyncio
import json
import tomllib
from collections.abc import Mapping
from contextlib import aclosing
from pathlib import Path

import httpx
from pydantic import JsonValue, ValidationError
from pydantic_core import SchemaError, from_json

from grounded.approvals.tools.http_request import build_request, escape_for_url
from grounded.approvals.tools.http_spec import HttpToolSpec
from grounded.approvals.types import Arguments, OutgoingRequest, Situation, SuggestedCall, ToolOutcome
from grounded.core.errors import InvalidInputError
from grounded.core.faults import describe_faults

MAX_REPLY_BYTES = 64 * 1024
# A gateway gives these when it loses the service behind it, which may already have acted.
GATEWAY_FAILURES = (httpx.codes.BAD_GATEWAY, httpx.codes.GATEWAY_TIMEOUT)
CHECK_BY_HAND = "It may have taken effect and is not retried: check in the service itself."


class HttpTool:
    def __init__(self, spec: HttpToolSpec, environment: Mapping[str, str]) -> None:
        self.name = spec.name
        self.description = spec.description
        self.schema = spec.argument_schema()
        self.timeout_seconds = spec.timeout_seconds
        self.reply = spec.reply
        self._spec = spec
        self._secrets = {name: environment.get(name, "").strip() for name in sorted(spec.secret_names)}

    def suggest(self, situation: Situation) -> SuggestedCall | None:
        return self._spec.suggestion(situation)

    def preview(self, arguments: Arguments) -> OutgoingRequest:
        return build_request(self._spec, arguments, secrets=None)

    def run(self, arguments: Arguments) -> ToolOutcome:
        if self._spec.rehearsal:
            result: Arguments = {"summary": "This was a rehearsal: the request was recorded and nothing was sent."}
            return ToolOutcome(status="rehearsed", result=result)
        for name, value in self._secrets.items():
            if not (value and value.isascii() and value.isprintable()):
                summary = f"Nothing was sent: set {name} to one line of ASCII in the server's environment."
                return ToolOutcome(status="failed", result={"summary": summary})

        try:
            status, body = asyncio.run(self._send(build_request(self._spec, arguments, self._secrets)))
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.InvalidURL) as error:
            summary = f"Nothing was sent: the service could not be reached ({self._cause(error)})."
            return ToolOutcome(status="failed", result={"summary": summary})
        except TimeoutError:
            summary = f"The service gave no whole reply within {self.timeout_seconds:g} seconds. {CHECK_BY_HAND}"
            return ToolOutcome(status="unknown", result={"summary": summary})
        except httpx.HTTPError as error:
            summary = f"The call broke off ({self._cause(error)}). {CHECK_BY_HAND}"
            return ToolOutcome(status="unknown", result={"summary": summary})
        return self._outcome(status, body)

    async def _send(self, outgoing: OutgoingRequest) -> tuple[int, bytes]:
        """Asynchronous because httpx times each read alone, and only cancelling bounds a reply that trickles."""
        request = httpx.Request(
            outgoing.method,
            outgoing.url,
            headers=outgoing.headers,
            content=outgoing.body,
            extensions={"timeout": {"connect": self.timeout_seconds / 2}},
        )
        # Unlike a client, a bare transport follows no redirect, uses no proxy and logs no URL, which may hold a secret.
        async with asyncio.timeout(self.timeout_seconds), httpx.AsyncHTTPTransport() as transport:
            async with aclosing(await transport.handle_async_request(request)) as response:
                body = b""
                async for piece in response.aiter_raw():
                    body += piece
                    if len(body) > MAX_REPLY_BYTES:
                        break
            return response.status_code, body

    def _outcome(self, http_status: int, body: bytes) -> ToolOutcome:
        text = self._hide_secrets(body[:MAX_REPLY_BYTES].decode(errors="replace"))
        truncated = len(body) > MAX_REPLY_BYTES
        if truncated:
            # The cut may have left the first half of a secret, which no longer looks like one.
            text = text[: len(text) - max(map(len, self._secrets.values()), default=0)]
        reply: Arguments = {"http_status": http_status, "body": _as_data(text), "truncated": truncated}

        summary = f"The service replied {http_status} {httpx.codes.get_reason_phrase(http_status)}".rstrip() + "."
        if httpx.codes.is_success(http_status):
            return ToolOutcome(status="executed", result={"summary": summary, **reply})
        if http_status in GATEWAY_FAILURES:
            return ToolOutcome(status="unknown", result={"summary": f"{summary} {CHECK_BY_HAND}", **reply})
        if httpx.codes.is_redirect(http_status):
            summary += " Redirects are not followed."
        return ToolOutcome(status="failed", result={"summary": summary, **reply})

    def _cause(self, error: Exception) -> str:
        return self._hide_secrets(str(error)) or type(error).__name__

    def _hide_secrets(self, text: str) -> str:
        """Services echo credentials, above all in their error messages."""
        for name, value in self._secrets.items():
            in_json = json.dumps(value)[1:-1]
            for form in (in_json.replace("/", r"\/"), in_json, escape_for_url(value), value):
                text = text.replace(form, f"${{{name}}}")
        return text


def _as_data(text: str) -> JsonValue:
    try:
        data: JsonValue = from_json(text, allow_inf_nan=False)
    except ValueError:
        return text
    return data


def load_http_tools(path: Path | None, environment: Mapping[str, str]) -> list[HttpTool]:
    if path is None:
        return []
    try:
        declared = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InvalidInputError(f"The tools file {path} cannot be read as UTF-8 TOML: {error}") from error

    tools = []
    for name, table in declared.items():
        if not isinstance(table, dict):
            raise InvalidInputError(f"In {path}, each tool is a table under its own name, such as [look_up_order].")
        try:
            tools.append(HttpTool(HttpToolSpec.model_validate({**table, "name": name}), environment))
        except ValidationError as error:
            raise InvalidInputError(f"In {path}, the tool {name} is wrong. {describe_faults(error)}") from None
        except SchemaError as error:
            message = f"In {path}, an argument's pattern in {name} uses look-around or a back-reference."
            raise InvalidInputError(message) from error
    return tools
