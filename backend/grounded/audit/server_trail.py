"""The server's own trail: sign-ins, accounts, and the making and removing of workspaces."""

from datetime import timedelta

from grounded.audit.trail import AuditTrail
from grounded.audit.types import RETENTION_APPLIED, Act
from grounded.core.callers import SYSTEM


class ServerTrail(AuditTrail):
    def apply_retention(self, days: float | None) -> None:
        """Its details hold the addresses that people signed in from."""
        if days is not None:
            now = self._clock()
            cutoff = now - timedelta(days=days)
            act = Act(type=RETENTION_APPLIED, timestamp=now, actor=SYSTEM.name, erased_before=cutoff)
            self._store.erase_details(act)
