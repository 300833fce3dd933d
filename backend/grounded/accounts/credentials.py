"""The secrets that stand for an account."""

import secrets
from dataclasses import dataclass
from datetime import datetime

from grounded.accounts.store import AccountStore
from grounded.accounts.types import Account, Credential, CredentialKind, IssuedCredential
from grounded.core.callers import Identity, role_in
from grounded.core.values import Clock, sha256_of

# The prefix lets redaction, ours and a secret scanner's, recognise a credential that was pasted somewhere.
SECRET_PREFIX = "gst_"


@dataclass(frozen=True)
class Credentials:
    store: AccountStore
    clock: Clock

    def issue(
        self,
        kind: CredentialKind,
        account: Account,
        expires_at: datetime | None,
        label: str = "",
        workspace: str | None = None,
    ) -> IssuedCredential:
        credential = Credential(
            id=secrets.token_hex(6),
            kind=kind,
            account=account.name,
            label=label,
            created_at=self.clock(),
            expires_at=expires_at,
            workspace=workspace,
        )
        secret = SECRET_PREFIX + secrets.token_urlsafe(32)
        self.store.add_credential(credential, sha256_of(secret))
        return IssuedCredential(**dict(credential), secret=secret)

    def find(self, secret: str) -> Credential | None:
        credential = self.store.credential(sha256_of(secret))
        return credential if credential and self._is_current(credential) else None

    def tokens(self) -> list[Credential]:
        return list(filter(self._is_current, self.store.credentials("token")))

    def identify(self, secret: str) -> Identity | None:
        """Whose session or token this is. The roles are read each time, so that a change applies at once."""
        credential = self.find(secret)
        if credential is None or credential.kind == "link" or not (account := self.store.find(credential.account)):
            return None
        roles = account.roles
        if only := credential.workspace:
            roles = {only: role} if (role := role_in(only, roles)) else {}
        if not roles:
            return None
        until = credential.expires_at if credential.kind == "token" else None
        return Identity(name=account.name, roles=roles, since=account.created_at, limited_to=only, until=until)

    def _is_current(self, credential: Credential) -> bool:
        return credential.expires_at is None or credential.expires_at > self.clock()
