"""The bodies that /docs offers under Try it out. Left to itself it would send "string" for every id."""

from typing import Any

from fastapi import FastAPI

_QUESTION = {"question": "What does the sentry-trace header do?", "quote_only": True}
_ANSWER = {"question": "Do you ship to Norway?", "reply": "Yes, we ship to Norway."}

EXAMPLES: dict[str, dict[str, Any]] = {
    "/api/ask": _QUESTION,
    "/api/chat": _QUESTION,
    "/api/search": {"query": "refund"},
    "/api/verify": {"claim": "A refund takes 5 days.", "evidence": "A refund takes 5 days."},
    "/api/saved-answers/preview": _ANSWER,
    "/api/saved-answers": _ANSWER,
    "/api/tools/propose": {
        "tool_name": "check_supported_sdk_version",
        "arguments": {"platform": "javascript", "version": "7.2.0"},
        "reason": "The customer named this version.",
    },
    "/api/inbox": {
        "external_id": "example-1",
        "sender": "Dana Whitfield <dana@example.com>",
        "subject": "Locked out",
        "body": "How do I reset my password?",
        "channel": "api",
    },
}


def add_examples(app: FastAPI) -> None:
    plain = app.openapi

    def openapi() -> dict[str, Any]:
        document = plain()
        for path, example in EXAMPLES.items():
            document["paths"][path]["post"]["requestBody"]["content"]["application/json"]["example"] = example
        return document

    app.openapi = openapi  # type: ignore[method-assign]
