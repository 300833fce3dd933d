"""The tables of tickets and channels."""

from sqlalchemy import Boolean, Column, Index, LargeBinary, Table, Text

from grounded.platform.database.erasable import erasable_table
from grounded.platform.database.schema import UtcTime, metadata

# A ticket shares its id with its conversation and its draft. Each message renews `created_at`, for retention.
tickets = erasable_table(
    "tickets",
    *(Column(name, Text, nullable=False) for name in ("channel", "external_id", "sender", "sender_name", "subject")),
    *(Column(name, Text, nullable=False) for name in ("folded_words", "status", "lane")),
    Column("assignee", Text),
    Column("problem", Text),
    Column("waiting_since", UtcTime, nullable=False),
    Column("note_due", Boolean, nullable=False, index=True),
    Column("closed_elsewhere", Boolean, nullable=False, server_default="0"),
    Index(None, "channel", "external_id"),
    Index(None, "status", "lane", "waiting_since", "number"),
    Index(None, "status", "waiting_since", "number"),
    Index(None, "waiting_since", "number"),
)

messages = erasable_table(
    "ticket_messages",
    *(Column(name, Text, nullable=False) for name in ("kind", "sender", "body")),
    Column("external_id", Text),
    Column("sent_at", UtcTime, nullable=False),
    Column("turn_id", Text),
    # What is still to do: a customer's message waits for `drafting`, and a reply for `delivery` or `finding`.
    Column("awaits", Text, index=True),
    Column("digest", Text, index=True),
)

attachments = erasable_table(
    "ticket_attachments",
    Column("message_id", Text, nullable=False),
    Column("filename", Text, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# Outlives erasure, so that reading a mailbox again does not bring an erased ticket back.
received = Table("received_messages", metadata, Column("digest", Text, primary_key=True))

# A row for each channel, and for other work that one server at a time should do.
duties = Table(
    "inbox_duties",
    metadata,
    Column("name", Text, primary_key=True),
    Column("server", Text, nullable=False),
    Column("held_until", UtcTime, nullable=False),
    Column("cursor", Text),
    Column("polled_at", UtcTime),
    Column("problem", Text),
)
