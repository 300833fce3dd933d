"""Who is acting, and in which workspace."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum

from pydantic import Field

from grounded.core.values import Frozen

DEFAULT_WORKSPACE = "default"
WORKSPACE_PATTERN = r"^[a-z0-9][a-z0-9_-]{0,39}$"
WHOLE_SERVER = "*"
# One sentence for a workspace that does not exist and for another team's, so that it gives neither away.
NO_SUCH_WORKSPACE = "There is no such workspace. Name one of yours in the header X-Workspace."


class Role(StrEnum):
    """In rising order: each may do all that the one before it may."""

    VIEWER = "viewer"
    OPERATOR = "operator"
    ADMIN = "admin"

    def includes(self, other: "Role") -> bool:
        ranks = list(Role)
        return ranks.index(self) >= ranks.index(other)


Roles = dict[str, Role]
"""By a workspace's id, or by `WHOLE_SERVER`."""


def highest(roles: Iterable[Role]) -> Role | None:
    return max(roles, key=list(Role).index, default=None)


def role_in(workspace: str, roles: Roles) -> Role | None:
    return highest(roles[place] for place in (workspace, WHOLE_SERVER) if place in roles)


class Caller(Frozen):
    """Someone inside one workspace, with the role that they have there."""

    name: str
    role: Role
    since: datetime | None = Field(default=None, exclude=True)
    """When their account was made. What was done under its name before then was someone else's."""


class Identity(Frozen):
    """Whom a session or a token stands for, before a workspace is chosen. It has at least one role."""

    name: str
    roles: Roles
    since: datetime | None = None
    limited_to: str | None = None
    """The only workspace that the token is good for."""
    until: datetime | None = None
    """When the token expires."""

    @property
    def is_server_admin(self) -> bool:
        return self.roles.get(WHOLE_SERVER) is Role.ADMIN

    @property
    def usual_workspace(self) -> str:
        """Where a call works if it names none."""
        only, *others = self.roles
        return DEFAULT_WORKSPACE if others or only == WHOLE_SERVER else only

    @property
    def caller(self) -> Caller:
        """For what is done outside any workspace."""
        return Caller(name=self.name, role=highest(self.roles.values()) or Role.VIEWER, since=self.since)

    def caller_in(self, workspace: str) -> Caller | None:
        role = role_in(workspace, self.roles)
        return Caller(name=self.name, role=role, since=self.since) if role else None


# An account's name cannot hold a bracket, so none can pass for these in the audit trail.
LOCAL_USER = Caller(name="(local)", role=Role.ADMIN)
COMMAND_LINE = Caller(name="(command line)", role=Role.ADMIN)
LOCAL_AGENT = Caller(name="(agent)", role=Role.VIEWER)
SYSTEM = Caller(name="(system)", role=Role.ADMIN)

LOCAL_IDENTITY = Identity(name=LOCAL_USER.name, roles={WHOLE_SERVER: Role.ADMIN})
