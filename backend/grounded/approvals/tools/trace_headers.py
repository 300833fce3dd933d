"""Checks that a `sentry-trace` and a `baggage` header are present, well formed and agree."""

import re
from collections.abc import Iterator
from typing import Annotated
from urllib.parse import unquote

from pydantic import Field, JsonValue

from grounded.approvals.tools.builtin import BuiltinTool
from grounded.approvals.types import Situation, StrictArguments, SuggestedCall

MAX_HEADER_CHARACTERS = 8192
SENTRY_TRACE = re.compile(r"(?P<trace_id>[0-9a-f]{32})-(?P<span_id>[0-9a-f]{16})(?:-(?P<sampled>[01]))?")
BAGGAGE_MEMBER = re.compile(r"(?P<key>[\w!#$%&'*+.^`|~-]+)\s*=\s*(?P<value>[^\s;]*)\s*(?:;.*)?")

# As the headers look in a request dump, a curl command or JSON. Prose after the colon is not a value.
_SEPARATOR = r"""["']?[ \t]*[:=][ \t]*["']?"""
PASTED = {
    "sentry-trace": re.compile(rf"\bsentry-trace{_SEPARATOR}((?=[\w-]{{0,40}}\d)[\w-]{{6,200}})", re.IGNORECASE),
    "baggage": re.compile(rf"""\bbaggage{_SEPARATOR}([\w-]{{1,100}}=(?:, (?=[\w-]+=)|[^\s"'`])*)""", re.IGNORECASE),
}

HeaderName = Annotated[str, Field(min_length=1, max_length=200)]
HeaderValue = Annotated[str, Field(max_length=MAX_HEADER_CHARACTERS)]


class TraceHeaders(StrictArguments):
    headers: dict[HeaderName, HeaderValue] = Field(max_length=100, description="Header names and their values.")


def inspect_headers(request: TraceHeaders) -> dict[str, JsonValue]:
    headers = {name.strip().lower(): value.strip() for name, value in request.headers.items()}
    trace = SENTRY_TRACE.fullmatch(headers.get("sentry-trace", "").lower())
    baggage = _parse_baggage(headers.get("baggage", ""))

    problems = [f"The {name} header is missing." for name in PASTED if not headers.get(name)]
    if headers.get("sentry-trace") and not trace:
        problems.append(
            "The sentry-trace header should be 32 hexadecimal characters, a dash, 16 more, and optionally -0 or -1."
        )
    if headers.get("baggage") and not baggage:
        problems.append("The baggage header should be a comma-separated list of key=value pairs.")
    if baggage and "sentry-trace_id" not in baggage:
        problems.append("The baggage header has no sentry-trace_id.")
    if trace:
        problems.extend(_disagreements(trace, baggage))

    return {
        "summary": " ".join(problems) or "Both headers are present and well formed, and they agree.",
        "valid": not problems,
        "problems": list(problems),
        "trace_id": trace["trace_id"] if trace else None,
        "sampled": trace["sampled"] == "1" if trace and trace["sampled"] else None,
    }


def _parse_baggage(header: str) -> dict[str, str]:
    """Empty when any member is malformed."""
    members = {}
    for text in header.split(","):
        member = BAGGAGE_MEMBER.fullmatch(text.strip())
        if member is None:
            return {}
        members[member["key"]] = unquote(member["value"]).lower()
    return members


def _disagreements(trace: re.Match[str], baggage: dict[str, str]) -> Iterator[str]:
    if baggage.get("sentry-trace_id", trace["trace_id"]) != trace["trace_id"]:
        yield "The two headers give different trace IDs."
    if trace["sampled"]:
        sampled = "true" if trace["sampled"] == "1" else "false"
        if baggage.get("sentry-sampled", sampled) != sampled:
            yield "The two headers give different sampling decisions."


def suggest_inspection(situation: Situation) -> SuggestedCall | None:
    found = {name: pasted.search(situation.question) for name, pasted in PASTED.items()}
    headers: dict[str, JsonValue] = {name: match[1].rstrip(".,;?!)") for name, match in found.items() if match}
    if not headers:
        return None
    return SuggestedCall(
        arguments={"headers": headers}, reason="The question holds tracing headers that can be checked."
    )


INSPECT_TRACE_HEADERS = BuiltinTool(
    name="inspect_trace_headers",
    description="Checks that a sentry-trace and a baggage header are present, well formed and agree.",
    schema=TraceHeaders,
    compute=inspect_headers,
    suggest=suggest_inspection,
)
