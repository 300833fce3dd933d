"""Reads a request in the light of the turns before it."""

from collections.abc import Sequence

from grounded.domain.verdicts import Request
from grounded.verdict.requests import points_back
from grounded.verdict.words import subject_words


def leans_on_context(text: str) -> bool:
    return points_back(text) or not subject_words(text)


def standalone(request: Request) -> str:
    """The request as it can be understood away from its message and its conversation."""
    return f"{request.context} {request.text}".strip() if leans_on_context(request.text) else request.text


def with_history(request: Request, earlier: Sequence[str]) -> Request:
    if not earlier or request.context or not leans_on_context(request.text):
        return request
    return Request(text=request.text, context=earlier[-1])
