"""The audit trail: a chain of links that is never changed, and beside it the details, which can be erased."""

from datetime import MAXYEAR, MINYEAR, UTC, datetime
from typing import Annotated, Any

from pydantic import ConfigDict, PlainSerializer, field_validator

from grounded.core.values import Frozen

CONVERSATION_ERASED = "conversation_erased"
RETENTION_APPLIED = "retention_applied"
SUGGESTIONS_CLEARED = "suggestions_cleared"
TRIAL_DELETED = "trial_deleted"
ERASURES = (CONVERSATION_ERASED, RETENTION_APPLIED, SUGGESTIONS_CLEARED, TRIAL_DELETED)
"""The events that delete customers' words, whose bytes must then be scrubbed."""

# Hashes cover a time as JSON gives it, so its form is fixed here and not left to a library.
Instant = Annotated[
    datetime, PlainSerializer(lambda time: time.astimezone(UTC).isoformat(timespec="microseconds"), when_used="json")
]


class Act(Frozen):
    """Who did what, and when. It holds no text of a question, so it is kept for ever."""

    type: str
    timestamp: Instant
    actor: str
    conversation_id: str | None = None
    erased_before: Instant | None = None
    """When retention was applied: the time before which all text was erased."""


class Details(Frozen):
    text: str
    """Redacted JSON, exactly as it was hashed."""
    salt: str
    """Once this is erased, the digest in the chain cannot confirm a guess at the text."""


class Link(Act):
    position: int
    digest: str | None
    previous: str
    hash: str


class StoredEvent(Frozen):
    link: Link
    details: Details | None


class AuditEvent(Frozen):
    id: str
    type: str
    timestamp: datetime
    actor: str
    conversation_id: str | None
    details: dict[str, Any]
    erased: bool
    """The details were erased with their conversation, or by retention."""
    hash: str


class AuditFilter(Frozen):
    # These become parameters of a URL, whose descriptions FastAPI takes from the fields and not from the schema.
    model_config = ConfigDict(use_attribute_docstrings=True)

    type: str | None = None
    actor: str | None = None
    """In any case."""
    conversation_id: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    text: str | None = None
    """What the details or the actor's name contain, in any case."""

    @field_validator("since", "until")
    @classmethod
    def _fits_in_utc(cls, time: datetime | None) -> datetime | None:
        if time and not MINYEAR < time.year < MAXYEAR:
            raise ValueError("the year is out of range")
        return time


class ChainReport(Frozen):
    intact: bool
    events: int
    """How many events were found sound."""
    head: str
    """The hash of the last of them. Kept elsewhere, it shows later that the end was not cut off."""
    fault: str | None = None
