"""What passes between the browser, this server and an identity provider."""

from typing import NamedTuple, Protocol

from grounded.accounts.types import Subject
from grounded.core.health import Dependency
from grounded.core.values import Frozen


class SignInAttempt(Frozen):
    """Kept in a cookie while the browser is at the provider, so that any server of a team can finish the sign-in."""

    state: str
    nonce: str
    code_verifier: str
    redirect_uri: str
    page: str
    """Where the person was going."""


class Person(NamedTuple):
    subject: Subject
    name: str
    """What they go by at the provider, which is only a suggestion for their account's name."""
    groups: frozenset[str]


class IdentityProvider(Protocol):
    def begin(self, redirect_uri: str, page: str) -> tuple[str, SignInAttempt]:
        """The address to send the browser to, and what must come back with it."""

    def finish(self, attempt: SignInAttempt, state: str, code: str) -> Person: ...

    def health(self) -> Dependency: ...
