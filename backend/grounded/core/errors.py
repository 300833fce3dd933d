"""Failures that a person can act on. A refusal is not one of them: it is a verdict."""


class GroundedError(Exception):
    """The message is shown as it stands, so it names the cause and, where it can, the remedy."""

    code = "error"


class InvalidInputError(GroundedError):
    code = "invalid_input"


class TooLargeError(GroundedError):
    code = "too_large"


class NotFoundError(GroundedError):
    code = "not_found"


class ConflictError(GroundedError):
    code = "conflict"


class UnauthenticatedError(GroundedError):
    code = "unauthenticated"


class ForbiddenError(GroundedError):
    code = "forbidden"


class UnavailableError(GroundedError):
    """The database, the vector index, a model or Ollama failed. Adapters translate vendor errors into this."""

    code = "unavailable"


class BusyError(GroundedError):
    code = "busy"

    def __init__(self, message: str, retry_after_seconds: int) -> None:
        super().__init__(message)
        self.retry_after_seconds = retry_after_seconds
