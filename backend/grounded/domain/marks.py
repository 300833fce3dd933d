"""An operator's word that an answer was wrong."""

from datetime import datetime
from typing import Protocol

from grounded.domain.values import Frozen, Page


class Mark(Frozen):
    id: str
    turn_id: str
    conversation_id: str | None
    question: str
    right_filename: str | None
    """The document that should have answered; null when the request should have been refused."""
    note: str
    marked_by: str
    created_at: datetime


class MarkStore(Protocol):
    def put(self, mark: Mark) -> None:
        """Replaces the one with the same id."""

    def remove(self, mark_id: str) -> Mark | None: ...

    def page(self, limit: int, cursor: str | None) -> Page[Mark]: ...
