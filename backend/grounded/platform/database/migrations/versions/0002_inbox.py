"""Tickets, drafts on the server, and assignees."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("conversations", sa.Column("version", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("turns", sa.Column("first_turn_id", sa.Text()))
    op.add_column("turns", sa.Column("draft_id", sa.Text()))
    op.execute("UPDATE turns SET first_turn_id = id, draft_id = CASE WHEN conversation_id IS NOT NULL THEN id END")
    op.add_column("handoffs", sa.Column("assignee", sa.Text()))
    op.add_column("handoffs", sa.Column("announced", sa.Boolean(), nullable=False, server_default="1"))
    op.add_column("proposals", sa.Column("reply", sa.Text()))
    _index("handoffs", "status")
    _index("proposals", "state", "expires_at")

    _erasable(
        "drafts", *(sa.Column(name, sa.JSON(), nullable=False) for name in ("parts", "offered", "earlier", "left_out"))
    )
    _erasable(
        "tickets",
        *_texts("channel", "external_id", "sender", "sender_name", "subject", "folded_words", "status", "lane"),
        *_texts("assignee", "problem", nullable=True),
        sa.Column("waiting_since", sa.DateTime(), nullable=False),
        sa.Column("note_due", sa.Boolean(), nullable=False),
    )
    _index("tickets", "note_due")
    _index("tickets", "channel", "external_id")
    _index("tickets", "status", "lane", "waiting_since", "number")
    _index("tickets", "status", "waiting_since", "number")
    _index("tickets", "waiting_since", "number")
    _erasable(
        "ticket_messages",
        *_texts("kind", "sender", "body"),
        *_texts("external_id", "turn_id", "awaits", "digest", nullable=True),
        sa.Column("sent_at", sa.DateTime(), nullable=False),
    )
    _index("ticket_messages", "awaits")
    _index("ticket_messages", "digest")
    _erasable(
        "ticket_attachments", *_texts("message_id", "filename"), sa.Column("data", sa.LargeBinary(), nullable=False)
    )
    op.create_table(
        "received_messages", *_texts("digest"), sa.PrimaryKeyConstraint("digest", name="pk_received_messages")
    )
    op.create_table(
        "inbox_duties",
        *_texts("name", "server"),
        *_texts("cursor", "problem", nullable=True),
        sa.Column("held_until", sa.DateTime(), nullable=False),
        sa.Column("polled_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("name", name="pk_inbox_duties"),
    )


def _texts(*names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Text(), nullable=nullable) for name in names]


def _index(table: str, *columns: str) -> None:
    op.create_index(f"ix_{table}_{'_'.join(columns)}", table, list(columns))


def _erasable(table: str, *columns: sa.Column[Any]) -> None:
    op.create_table(
        table,
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("conversation_id", sa.Text()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("number", name=f"pk_{table}"),
        sa.UniqueConstraint("id", name=f"uq_{table}_id"),
    )
    _index(table, "conversation_id")
    _index(table, "created_at")
