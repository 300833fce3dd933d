"""Accounts, and the sessions and API tokens that stand for them."""

from datetime import datetime
from typing import Literal

from grounded.core.callers import Role
from grounded.core.values import Frozen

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
