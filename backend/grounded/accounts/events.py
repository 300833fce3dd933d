"""Where sign-ins and changes to accounts are audited."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from grounded.accounts.types import Account
from grounded.audit import AuditTrail
from grounded.core.callers import WHOLE_SERVER, Caller


@dataclass(frozen=True)
class AccountEvents:
    """Both trails lie in the database that holds the accounts, so one transaction covers all three."""

    server_trail: AuditTrail
    default_trail: AuditTrail

    def transaction(self) -> AbstractContextManager[object]:
        return self.server_trail.transaction()

    def record(self, event_type: str, caller: Caller, about: Account | None, **details: object) -> None:
        """Details that are None are left out."""
        details = {"account": about and about.name} | {key: each for key, each in details.items() if each is not None}
        self.server_trail.record(event_type, caller, details)
        # Programs written for release 0.1.0 look for these in `default`. It is told nothing of another workspace.
        if (about is None or WHOLE_SERVER in about.roles) and not details.keys() & {"workspace", "workspaces"}:
            self.default_trail.record(event_type, caller, details)
