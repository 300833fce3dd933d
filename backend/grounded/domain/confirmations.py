"""An operator's word that a passage is the answer to a question."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple, Protocol

from grounded.domain.evidence import Audience
from grounded.domain.values import Frozen, Page


class Confirmation(Frozen):
    id: str
    question: str
    chunk_id: str
    document_id: str
    filename: str
    passage: str
    """The text as it stood when it was confirmed."""
    lapsed: bool = False
    """The passage has since been changed or deleted, so the confirmation answers nothing."""
    confirmed_by: str
    conversation_id: str | None
    created_at: datetime


class Precedent(NamedTuple):
    """The little of a confirmation that each question is compared with."""

    question: str
    chunk_id: str
    confirmed_by: str


class ConfirmationStore(Protocol):
    def put(self, confirmation: Confirmation) -> None:
        """Replaces the one with the same id."""

    def remove(self, confirmation_id: str) -> Confirmation | None: ...

    def page(self, author: str | None, limit: int, cursor: str | None) -> Page[Confirmation]: ...

    def precedents(self, audience: Audience) -> Sequence[Precedent]:
        """Those that have not lapsed and whose passage the audience may see, newest first."""
