"""Accounts, and the sessions and API tokens that stand for them."""

from datetime import datetime
from typing import Literal, Protocol

from grounded.domain.callers import Role
from grounded.domain.values import Frozen

CredentialKind = Literal["session", "token"]


class Account(Frozen):
    name: str
    role: Role
    created_at: datetime


class Credential(Frozen):
    """A session or an API token. Its secret is shown once, and only a hash of it is stored."""

    id: str
    kind: CredentialKind
    account: str
    label: str
    created_at: datetime
    expires_at: datetime | None


class IssuedCredential(Credential):
    secret: str


class AccountStore(Protocol):
    """Names are compared without regard to case."""

    def exist(self) -> bool: ...

    def all(self) -> list[Account]: ...

    def find(self, name: str) -> Account | None: ...

    def password_hash(self, name: str) -> str | None: ...

    def add(self, account: Account, password_hash: str) -> None:
        """Raises ConflictError if the name is taken."""

    def set_role(self, name: str, role: Role) -> None:
        """Raises ConflictError rather than demote the last admin."""

    def set_password(self, name: str, password_hash: str) -> None:
        """Also ends the account's sessions."""

    def remove(self, name: str) -> None:
        """Raises ConflictError rather than remove the last admin or the last account."""

    def add_credential(self, credential: Credential, secret_hash: str) -> None: ...

    def credential(self, secret_hash: str) -> Credential | None: ...

    def tokens(self, account: str | None) -> list[Credential]: ...

    def remove_credential(self, credential_id: str) -> None: ...
