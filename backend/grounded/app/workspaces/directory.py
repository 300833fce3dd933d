"""Adding, naming and removing workspaces."""

import re
import secrets
from dataclasses import dataclass

from grounded.accounts.store import AccountStore
from grounded.app.workspaces.records import Records
from grounded.app.workspaces.store import WorkspaceStore
from grounded.app.workspaces.types import DEFAULT_ENTRY, LONGEST_NAME, WorkspaceEntry
from grounded.audit import AuditTrail
from grounded.core.callers import DEFAULT_WORKSPACE, WORKSPACE_PATTERN, Caller, Identity
from grounded.core.errors import ConflictError, InvalidInputError, NotFoundError, UnavailableError


@dataclass(frozen=True)
class Directory:
    store: WorkspaceStore
    records: Records
    accounts: AccountStore
    server_trail: AuditTrail

    def all(self) -> list[WorkspaceEntry]:
        return list(self.store.all().values())

    def ids(self) -> list[str]:
        return list(self.store.all())

    def of(self, identity: Identity) -> list[WorkspaceEntry]:
        return [entry for entry in self.all() if identity.caller_in(entry.id)]

    def find(self, workspace: str) -> WorkspaceEntry | None:
        """`default` is found without the database, which may be down."""
        return DEFAULT_ENTRY if workspace == DEFAULT_WORKSPACE else self.store.all().get(workspace)

    def get(self, workspace: str) -> WorkspaceEntry:
        if entry := self.find(workspace):
            return entry
        raise NotFoundError(f"There is no workspace called {workspace}. `grounded workspace list` names them.")

    def add(self, workspace: str, name: str, caller: Caller) -> WorkspaceEntry:
        entry = new_entry(workspace, name)
        with self.server_trail.transaction():
            if self.find(workspace):
                raise ConflictError(f"There is already a workspace called {workspace}.")
            # Made before it is listed: a database user who may not make a schema is told now.
            with self.records.database(entry.record):
                self.store.put(entry)
            self.server_trail.record("workspace_added", caller, {"workspace": entry.id, "name": entry.name})
        return entry

    def rename(self, workspace: str, name: str, caller: Caller) -> WorkspaceEntry:
        with self.server_trail.transaction():
            entry = self.get(workspace).model_copy(update={"name": _checked(name.strip())})
            self.store.put(entry)
            self.server_trail.record("workspace_renamed", caller, {"workspace": entry.id, "name": entry.name})
        return entry

    def remove(self, workspace: str, caller: Caller) -> None:
        """Everything in it goes, with the roles and tokens that were for it. The accounts stay."""
        if workspace == DEFAULT_WORKSPACE:
            raise ConflictError(f"The workspace {DEFAULT_WORKSPACE} cannot be removed.")
        with self.server_trail.transaction():
            self.store.mark_removed(self.get(workspace))
            self.accounts.forget_workspace(workspace)
            self.server_trail.record("workspace_removed", caller, {"workspace": workspace})
        try:
            self.finish_removals()
        except UnavailableError as error:
            raise UnavailableError(f"It is removed, and the next start deletes what is left of it. {error}") from error

    def finish_removals(self) -> None:
        for record in self.store.removed_records():
            self.records.destroy(record)
            self.store.forget(record)


def new_entry(workspace: str, name: str) -> WorkspaceEntry:
    if not re.fullmatch(WORKSPACE_PATTERN, workspace):
        raise InvalidInputError("A workspace's id is up to 40 small letters, digits, hyphens and underscores.")
    record = f"{workspace.replace('-', '_')}_{secrets.token_hex(4)}"
    return WorkspaceEntry(id=workspace, name=_checked(name.strip() or workspace), record=record)


def _checked(name: str) -> str:
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise InvalidInputError(f"A workspace's name is one line of up to {LONGEST_NAME} characters.")
    return name
