"""The one shape of an error, and the status that each kind gets."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import Field
from starlette.exceptions import HTTPException

from grounded.core import errors
from grounded.core.values import Frozen

STATUSES: dict[type[errors.GroundedError], int] = {
    errors.UnauthenticatedError: 401,
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.TooLargeError: 413,
    errors.InvalidInputError: 422,
    errors.BusyError: 429,
    errors.UnavailableError: 503,
}
UNAVAILABLE_RETRY_SECONDS = 5
INTERNAL_ERROR = "Something went wrong in the server. Its log has the details."


class Problem(Frozen):
    code: str
    message: str
    fields: dict[str, str] = Field(default_factory=dict)
    """For invalid input: a sentence about each field that is at fault, by its name."""


class ErrorReply(Frozen):
    error: Problem


# Not given as `model`, which FastAPI would file under the media type of a route's own replies, such as CSV.
_ERROR_CONTENT = {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorReply"}}}
DOCUMENTED_ERRORS: dict[int | str, dict[str, Any]] = {
    "4XX": {"content": _ERROR_CONTENT, "description": "The request was not accepted; `error.message` says why."},
    "503": {"content": _ERROR_CONTENT, "description": "A dependency is down."},
}


def error_response(error: errors.GroundedError) -> JSONResponse:
    status = next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 400)
    headers = {}
    if isinstance(error, errors.BusyError):
        headers["Retry-After"] = str(error.retry_after_seconds)
    elif isinstance(error, errors.UnavailableError):
        headers["Retry-After"] = str(UNAVAILABLE_RETRY_SECONDS)
    elif isinstance(error, errors.UnauthenticatedError):
        headers["WWW-Authenticate"] = "Bearer"
    return _response(status, error.code, str(error), headers)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(errors.GroundedError)
    async def known(_: Request, error: errors.GroundedError) -> JSONResponse:
        return error_response(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        # The values are left out: they may be long, or secret.
        fields = {_field_of(fault): _sentence_about(fault) for fault in error.errors()[:5]}
        message = " ".join(f"{field}: {sentence}" if field else sentence for field, sentence in fields.items())
        return _response(422, errors.InvalidInputError.code, message, fields=fields)

    @app.exception_handler(HTTPException)
    async def refused_by_framework(_: Request, error: HTTPException) -> JSONResponse:
        # FastAPI reports a failure to spool an upload as a fault in the request.
        if isinstance(cause := error.__cause__, OSError):
            message = f"The upload could not be stored: {cause.strerror or cause}. Is the disk full?"
            return error_response(errors.UnavailableError(message))
        codes = {status: kind.code for kind, status in STATUSES.items()}
        code = codes.get(error.status_code, HTTPStatus(error.status_code).name.lower())
        return _response(error.status_code, code, error.detail, error.headers)

    @app.exception_handler(Exception)
    async def unexpected(_: Request, __: Exception) -> JSONResponse:
        return _response(500, "internal_error", INTERNAL_ERROR)


def _field_of(fault: Mapping[str, Any]) -> str:
    """The first step only says whether it is in the body or the address."""
    return "" if fault["type"] == "json_invalid" else _storable(".".join(map(str, fault["loc"][1:])))


def _sentence_about(fault: Mapping[str, Any]) -> str:
    limits = fault.get("ctx", {})
    if fault["type"] == "missing" or limits.get("min_length") == 1:
        return "This is required." if fault["loc"][1:] else "The request needs a JSON body."
    if fault["type"] == "string_too_long":
        return f"This may hold up to {limits['max_length']:,} characters."
    said = re.sub(r"^(?:Input|String) should", "this should", fault["msg"].removeprefix("Value error, "))
    return _storable(f"{said[:1].upper()}{said[1:].rstrip('.')}.")


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _response(
    status: int,
    code: str,
    message: str,
    headers: Mapping[str, str] | None = None,
    fields: Mapping[str, str] | None = None,
) -> JSONResponse:
    problem = Problem(code=code, message=_storable(message), fields=fields or {})
    return JSONResponse(ErrorReply(error=problem).model_dump(), status, headers)
