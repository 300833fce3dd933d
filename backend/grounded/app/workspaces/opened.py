"""The workspaces that a running server has open."""

import threading
from contextlib import ExitStack
from dataclasses import dataclass, field

from grounded.app.wiring import open_on
from grounded.app.workspace import Workspace
from grounded.app.workspaces.types import WorkspaceEntry
from grounded.core.callers import NO_SUCH_WORKSPACE
from grounded.core.errors import NotFoundError


@dataclass
class _Place:
    workspace: Workspace | None = None
    resources: ExitStack = field(default_factory=ExitStack)
    # One each, so that a workspace that is slow to open holds up no other.
    lock: threading.Lock = field(default_factory=threading.Lock)


class OpenWorkspaces:
    """Each opens at its first use. They are kept by record, since an id may be removed and used again."""

    def __init__(self, first: Workspace) -> None:
        """Whoever opened the first closes it."""
        self.server = first.server
        self._places = {first.entry.record: _Place(first)}

    def get(self, workspace_id: str) -> Workspace:
        """Looks it up each time, because another process may have removed it."""
        if entry := self.server.directory.find(workspace_id):
            return self.open(entry)
        raise NotFoundError(NO_SUCH_WORKSPACE)

    def open(self, entry: WorkspaceEntry) -> Workspace:
        place = self._places.setdefault(entry.record, _Place())
        with place.lock:
            if place.workspace is None:
                opening = open_on(self.server, entry, keeps_index=True)
                place.workspace = place.resources.enter_context(opening)
            return place.workspace

    def if_open(self, entry: WorkspaceEntry) -> Workspace | None:
        place = self._places.get(entry.record)
        return place.workspace if place else None

    def release(self, record: str) -> None:
        if place := self._places.pop(record, None):
            with place.lock:
                place.resources.close()

    def records(self) -> set[str]:
        return set(self._places)

    def close(self) -> None:
        for record in self.records():
            self.release(record)
