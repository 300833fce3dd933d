"""Who is acting."""

from enum import StrEnum

from grounded.core.values import Frozen


class Role(StrEnum):
    """In rising order: each may do all that the one before it may."""

    VIEWER = "viewer"
    OPERATOR = "operator"
    ADMIN = "admin"

    def includes(self, other: "Role") -> bool:
        ranks = list(Role)
        return ranks.index(self) >= ranks.index(other)


class Caller(Frozen):
    name: str
    role: Role


# An account's name cannot hold a bracket, so none can pass for these in the audit trail.
LOCAL_USER = Caller(name="(local)", role=Role.ADMIN)
COMMAND_LINE = Caller(name="(command line)", role=Role.ADMIN)
LOCAL_AGENT = Caller(name="(agent)", role=Role.VIEWER)
SYSTEM = Caller(name="(system)", role=Role.ADMIN)
