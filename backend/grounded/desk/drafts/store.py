"""Drafts in the record."""

from collections.abc import Callable, Collection

from sqlalchemy import Column, Connection, delete, insert, select, update

from grounded.core.errors import ConflictError
from grounded.desk.drafts.types import StoredDraft
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import conversations, erasable_table, require_conversation
from grounded.platform.database.packed import PackedJson

CHANGED_MEANWHILE = "This has changed since you opened it. Look at it again, then repeat what you did."

stored_drafts = erasable_table(
    "drafts", *(Column(name, PackedJson, nullable=False) for name in ("parts", "offered", "earlier", "left_out"))
)


class DraftStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, draft_id: str, conversation_id: str) -> tuple[StoredDraft | None, int]:
        """With the version at which it was read."""
        with self._database.read() as connection:
            version = connection.scalar(select(conversations.c.version).where(conversations.c.id == conversation_id))
            return _read(connection, draft_id), version or 0

    def conversation_of(self, draft_id: str) -> str | None:
        with self._database.read() as connection:
            return connection.scalars(
                select(stored_drafts.c.conversation_id).where(stored_drafts.c.id == draft_id)
            ).first()

    def several(self, draft_ids: Collection[str]) -> list[StoredDraft]:
        query = select(*stored_drafts.c["id", "conversation_id", "created_at", "parts"]).where(
            stored_drafts.c.id.in_(draft_ids)
        )
        with self._database.read() as connection:
            return [StoredDraft.model_validate(row) for row in connection.execute(query).mappings()]

    def put(self, draft: StoredDraft, version: int) -> int:
        """Returns the new version."""
        with self._database.write() as connection:
            advance_version(connection, draft.conversation_id, version)
            _write(connection, draft)
        return version + 1


def advance_version(connection: Connection, conversation_id: str, seen: int | None = None) -> None:
    """Raises `ConflictError` unless the conversation is still at the version that was `seen`."""
    require_conversation(connection, conversation_id)
    unchanged = [] if seen is None else [conversations.c.version == seen]
    step = update(conversations).where(conversations.c.id == conversation_id, *unchanged)
    if not connection.execute(step.values(version=conversations.c.version + 1)).rowcount:
        raise ConflictError(CHANGED_MEANWHILE)


def revise_draft(connection: Connection, draft_id: str, revise: Callable[[StoredDraft | None], StoredDraft]) -> None:
    _write(connection, revise(_read(connection, draft_id)))


def discard_draft(connection: Connection, draft_id: str) -> None:
    connection.execute(delete(stored_drafts).where(stored_drafts.c.id == draft_id))


def _read(connection: Connection, draft_id: str) -> StoredDraft | None:
    row = connection.execute(select(stored_drafts).where(stored_drafts.c.id == draft_id)).mappings().first()
    return None if row is None else StoredDraft.model_validate(row)


def _write(connection: Connection, draft: StoredDraft) -> None:
    discard_draft(connection, draft.id)
    connection.execute(insert(stored_drafts), draft.model_dump())
