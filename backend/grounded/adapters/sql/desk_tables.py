"""The tables of an operator's work: conversations, and what comes of the questions in them."""

from typing import Any

from sqlalchemy import JSON, Column, Connection, Index, Integer, LargeBinary, Table, Text, select

from grounded.adapters.sql.schema import UtcTime, metadata
from grounded.domain.errors import NotFoundError


def _erasable(name: str, *columns: Column[Any] | Index) -> Table:
    """A table with the two columns by which erasure and retention find its rows, which are numbered as they come."""
    return Table(
        name,
        metadata,
        Column("number", Integer, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("conversation_id", Text, index=True),
        Column("created_at", UtcTime, nullable=False, index=True),
        *columns,
    )


# Each turn writes this row anew, which moves it to the top of the list and makes retention keep it as long as the turn.
conversations = _erasable("conversations", Column("started_by", Text, nullable=False))

turns = _erasable(
    "turns",
    Column("asked_by", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("draft_use", Text),
    Column("reason", Text, nullable=False),
    Column("confidence", JSON, nullable=False),
    Column("requests", JSON, nullable=False),
    Column("unanswered", JSON, nullable=False),
    Column("handoff", Text),
)

# Apart from `turns`, so that counting and listing never read the large answers.
turn_answers = _erasable(
    "turn_answers",
    Column("folded_question", Text, nullable=False),
    Column("folded_reply", Text, nullable=False),
    Column("reply", Text),
    Column("answer", JSON, nullable=False),
)

refusals = _erasable(
    "refusals",
    Column("gap_id", Text),
    Column("request", Text, nullable=False),
    Column("audience", Text, nullable=False),
    Column("basis", Text, nullable=False),
    Column("seen", JSON, nullable=False),
    Column("diagnosis", JSON, nullable=False),
    Index(None, "gap_id", "created_at"),
)

gap_founders = _erasable(
    "gap_founders",
    Column("space", Text, nullable=False),
    Column("vector", LargeBinary, nullable=False),
)

handoffs = _erasable(
    "handoffs",
    Column("title", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("handed_off_by", Text, nullable=False),
    Column("done_by", Text),
    Column("done_at", UtcTime),
)

marks = _erasable(
    "marks",
    Column("turn_id", Text, nullable=False),
    Column("question", Text, nullable=False),
    Column("right_filename", Text),
    Column("note", Text, nullable=False),
    Column("marked_by", Text, nullable=False),
)

confirmations = _erasable(
    "confirmations",
    Column("question", Text, nullable=False),
    Column("chunk_id", Text, nullable=False),
    Column("confirmed_by", Text, nullable=False),
    Column("document_id", Text, nullable=False),
    Column("filename", Text, nullable=False),
    Column("passage", Text, nullable=False),
)

reply_template = Table(
    "reply_template",
    metadata,
    Column("field", Text, primary_key=True),
    Column("line", Text, nullable=False),
)


def require_conversation(connection: Connection, conversation_id: str | None) -> None:
    """Called by each writer, so that a slow request cannot put text back after its conversation was erased."""
    found = select(conversations.c.id).where(conversations.c.id == conversation_id)
    if conversation_id is not None and connection.scalar(found) is None:
        raise NotFoundError("That conversation has been erased.")
