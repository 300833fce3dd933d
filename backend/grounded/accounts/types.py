"""Accounts, and the sessions and API tokens that stand for them."""

from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import computed_field

from grounded.core.callers import WHOLE_SERVER, Caller, Role, Roles, highest
from grounded.core.values import Frozen

NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$"

CredentialKind = Literal["session", "token", "link"]


class Subject(NamedTuple):
    """A person as an identity provider knows them. Their name and address may change, and prove nothing."""

    issuer: str
    subject: str


class Account(Frozen):
    name: str
    roles: Roles
    """By workspace. The key `*` stands for the whole server."""
    created_at: datetime
    issuer: str | None = None
    """The identity provider that signs it in, and whose groups decide its roles."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def role(self) -> Role:
        """Its role on the whole server, or else its highest."""
        return self.roles.get(WHOLE_SERVER) or highest(self.roles.values()) or Role.VIEWER

    @property
    def caller(self) -> Caller:
        return Caller(name=self.name, role=self.role, since=self.created_at)


class Credential(Frozen):
    """A session, an API token or a sign-in link. Its secret is shown once, and only a hash of it is stored."""

    id: str
    kind: CredentialKind
    account: str
    label: str
    created_at: datetime
    expires_at: datetime | None
    workspace: str | None = None
    """The only workspace that it is good for."""


class IssuedCredential(Credential):
    secret: str
