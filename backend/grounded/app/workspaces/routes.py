"""Listing, adding, renaming and removing workspaces."""

from fastapi import APIRouter
from pydantic import Field

from grounded.app.workspaces.directory import Directory
from grounded.app.workspaces.types import LONGEST_NAME
from grounded.core.callers import WORKSPACE_PATTERN
from grounded.core.values import Frozen
from grounded.platform.http.access import ServerAdmin, SignedIn
from grounded.platform.http.dependencies import Provided

router = APIRouter(prefix="/api/workspaces", tags=["workspaces"])


class NamedWorkspace(Frozen):
    id: str
    """What `X-Workspace` takes."""
    name: str


class WorkspaceList(Frozen):
    items: list[NamedWorkspace]


class NewWorkspaceBody(Frozen):
    id: str = Field(json_schema_extra={"pattern": WORKSPACE_PATTERN})
    name: str = Field(default="", max_length=LONGEST_NAME)
    """Left out, it is the id."""


class WorkspaceChangeBody(Frozen):
    name: str = Field(min_length=1, max_length=LONGEST_NAME)


@router.get("")
def list_workspaces(directory: Provided[Directory], me: SignedIn) -> WorkspaceList:
    """Those in which the caller has a role."""
    return WorkspaceList(items=[dict(entry) for entry in directory.of(me)])


@router.post("", status_code=201)
def add_workspace(body: NewWorkspaceBody, directory: Provided[Directory], caller: ServerAdmin) -> NamedWorkspace:
    """For an admin of the whole server."""
    return NamedWorkspace(**dict(directory.add(body.id, body.name, caller)))


@router.patch("/{workspace_id}")
def rename_workspace(
    workspace_id: str, body: WorkspaceChangeBody, directory: Provided[Directory], caller: ServerAdmin
) -> NamedWorkspace:
    """For an admin of the whole server."""
    return NamedWorkspace(**dict(directory.rename(workspace_id, body.name, caller)))


@router.delete("/{workspace_id}", status_code=204)
def remove_workspace(workspace_id: str, directory: Provided[Directory], caller: ServerAdmin) -> None:
    """Deletes everything in it, for good. For an admin of the whole server."""
    directory.remove(workspace_id, caller)
