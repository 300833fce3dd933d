"""The server's log: one JSON object a line, with the request's id and without private text."""

import json
import logging
import sys
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

from grounded.core.redaction.masks import mask_json, mask_private

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class JsonFormatter(logging.Formatter):
    """Adds the mapping passed as `extra={"fields": ...}` to the line."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "request_id": request_id.get(),
            "message": record.getMessage().strip(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["exception"] = _described(record.exc_info[1])
        return json.dumps(mask_json(line, mask_private), default=str)


def log_as_json() -> None:
    """Libraries log warnings only, since their lesser lines can quote requests. So does a server on a terminal."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("grounded").setLevel(logging.WARNING if sys.stderr.isatty() else logging.INFO)
    logging.captureWarnings(True)


def _described(error: BaseException) -> dict[str, object]:
    """An exception's message can quote a question, and erasure does not reach the log, so only its place is kept."""
    frames = traceback.extract_tb(error.__traceback__)
    described: dict[str, object] = {
        "type": type(error).__name__,
        "frames": [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames],
    }
    if isinstance(error, OSError):
        described["reason"] = error.strerror
    causes = error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__]
    if any(causes):
        described["causes"] = [_described(cause) for cause in causes if cause]
    return described
