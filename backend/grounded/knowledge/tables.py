"""The tables of documents, their chunks, and the entries and log that the indexes follow."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, LargeBinary, Table, Text, false

from grounded.platform.database.schema import UtcTime, metadata

sources = Table(
    "sources",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("location", Text, nullable=False),
    Column("internal", Boolean, nullable=False),
    Column("base_url", Text),
    Column("ignore", JSON, nullable=False, default=()),
    Column("synced_at", UtcTime),
    Column("identity", Text),
)

documents = Table(
    "documents",
    metadata,
    Column("id", Text, primary_key=True),
    Column("source_id", ForeignKey("sources.id"), nullable=False, index=True),
    Column("filename", Text, nullable=False, index=True),
    Column("title", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("message", Text),
    Column("chunks", Integer, nullable=False),
    Column("sha256", Text, nullable=False, index=True),
    Column("url", Text),
    Column("embedder", Text, nullable=False),
    Column("updated_at", UtcTime, nullable=False),
    Column("folded_names", Text, nullable=False, default=""),
    # With these a sync knows, without reading a file, that it would get what it got last time.
    Column("stamp", Text),
    Column("recipe", Text, nullable=False, default=""),
    Column("failure", Text),
)


def folded_names(*names: str) -> str:
    """What a search of the list looks in: the filename and the title in lower case, since SQLite folds only ASCII."""
    return "\n".join(names).casefold()


# Apart from `documents`, so that listing them never reads their text.
document_texts = Table(
    "document_texts",
    metadata,
    Column("document_id", ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True),
    Column("text", Text, nullable=False),
    Column("page_starts", JSON, nullable=False),
    Column("scanned_pages", JSON, nullable=False, server_default="[]"),
    Column("omissions", JSON, nullable=False, server_default="[]"),
)

# Of a PDF or a picture, so that a quote can be shown on its page.
originals = Table(
    "originals",
    metadata,
    Column("document_id", ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    Column("key", Text, primary_key=True),
    Column("terms", Text, nullable=False),
    Column("vector", LargeBinary),
)

chunks = Table(
    "chunks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("document_id", ForeignKey("documents.id", ondelete="CASCADE"), nullable=False),
    Column("entry_key", ForeignKey("entries.key"), nullable=False, index=True),
    Column("start", Integer, nullable=False),
    Column("end", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("heading", Text, nullable=False),
    Column("column_names", Text, nullable=False),
    Column("line", Integer, nullable=False),
    Column("page", Integer),
    Column("scanned", Boolean, nullable=False, server_default=false()),
    Index(None, "document_id", "start"),
)

# An entry has one row, at the position of its latest change, so the log grows with the entries and not with time.
entry_log = Table(
    "entry_log",
    metadata,
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("entry_key", Text, nullable=False, unique=True),
)
