"""The people to whom work can be given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from grounded.core.callers import LOCAL_USER, Role
from grounded.core.errors import InvalidInputError


@dataclass(frozen=True)
class Team:
    roles: Callable[[], Mapping[str, Role]]
    """Each account's role, by name."""

    def assignees(self) -> list[str]:
        roles = self.roles()
        return sorted(name for name, role in roles.items() if role.includes(Role.OPERATOR)) or [LOCAL_USER.name]

    def require(self, assignee: str | None) -> None:
        if assignee is not None and assignee not in self.assignees():
            raise InvalidInputError(f"No operator is called {assignee}.")
