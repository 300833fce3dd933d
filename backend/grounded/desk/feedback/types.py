"""An operator's word that a passage answers a question, or that an answer was wrong."""

from datetime import datetime

from grounded.core.values import Frozen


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
