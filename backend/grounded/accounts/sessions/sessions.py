"""Who gets a session, and whom a request stands for."""

import itertools
import re
import unicodedata
from collections.abc import Sequence
from datetime import timedelta

from grounded.accounts.accounts import Accounts
from grounded.accounts.sessions.groups import GroupRule, roles_given
from grounded.accounts.sessions.types import IdentityProvider, Person
from grounded.accounts.types import Account, IssuedCredential
from grounded.core.callers import SYSTEM, WHOLE_SERVER, Caller, Identity, Roles
from grounded.core.errors import ForbiddenError, UnauthenticatedError
from grounded.platform.limits import RateLimit

GUESSING_PERIOD_SECONDS = 300
GUESSES_FOR_A_NAME = 5
GUESSES_FROM_AN_ADDRESS = 50
TOO_MANY_GUESSES = "Too many wrong passwords."
LINK_MINUTES = 10
SUGGESTED_NAME_CHARACTERS = 56
NO_GROUP = "You are signed in at your identity provider, but none of your groups has access here. Ask an admin."
NO_ROLE = "This account has no role in any workspace. Ask an admin."


class Sessions:
    def __init__(
        self,
        accounts: Accounts,
        hours: float,
        *,
        takes_passwords: bool = True,
        provider: IdentityProvider | None = None,
        rules: Sequence[GroupRule] = (),
    ) -> None:
        self.takes_passwords = takes_passwords
        self.provider = provider
        self._rules = rules
        self._accounts = accounts
        self._store, self._credentials, self._events = accounts.store, accounts.credentials, accounts.events
        self._length = timedelta(hours=hours)
        self._guesses_for_name = RateLimit(GUESSES_FOR_A_NAME, GUESSING_PERIOD_SECONDS, TOO_MANY_GUESSES)
        self._guesses_from_address = RateLimit(GUESSES_FROM_AN_ADDRESS, GUESSING_PERIOD_SECONDS, TOO_MANY_GUESSES)

    def are_required(self) -> bool:
        """Single sign-on closes a server even before anyone has used it."""
        return self.provider is not None or self._store.exist()

    def identify(self, secret: str) -> Identity | None:
        return self._credentials.identify(secret)

    def by_password(self, name: str, password: str, address: str) -> IssuedCredential:
        account = self._guess(name, password, address)
        if account is None:
            raise UnauthenticatedError("The name or the password is wrong.")
        return self._begin(account, address)

    def by_provider(self, person: Person, address: str) -> IssuedCredential:
        """Their groups replace their roles, so someone who has left them all also loses their sessions and tokens."""
        with self._events.transaction():
            roles = roles_given(self._rules, person.groups, self._accounts.workspace_ids())
            if account := self._store.find_subject(person.subject):
                account = self._accounts.put_roles(account, roles, SYSTEM)
            if roles:
                return self._begin(account or self._enrol(person, roles), address, way="single sign-on")
            details = {**person.subject._asdict(), "name": person.name, "groups": sorted(person.groups)}
            self._events.server_trail.record("sign_in_refused", SYSTEM, details | {"address": address})
        raise ForbiddenError(NO_GROUP)

    def make_link(self, name: str, caller: Caller) -> IssuedCredential:
        """The way back in when passwords are off and the provider is down."""
        with self._events.transaction():
            account = self._accounts.get(name)
            self._events.record("sign_in_link_made", caller, account)
            return self._credentials.issue("link", account, self._accounts.clock() + timedelta(minutes=LINK_MINUTES))

    def by_link(self, secret: str, address: str) -> IssuedCredential:
        with self._events.transaction():
            link = self._credentials.find(secret)
            if link is None or link.kind != "link":
                raise UnauthenticatedError(f"This link has been used, or is more than {LINK_MINUTES} minutes old.")
            self._store.remove_credential(link.id)
            return self._begin(self._accounts.get(link.account), address, way="link")

    def end(self, secret: str) -> None:
        with self._events.transaction():
            session = self._credentials.find(secret)
            if session and session.kind == "session":
                account = self._accounts.get(session.account)
                self._store.remove_credential(session.id)
                self._events.record("signed_out", account.caller, account)

    def change_password(self, current: str, new: str, caller: Caller, address: str) -> IssuedCredential:
        """Ends all of the caller's sessions, and returns a new one."""
        if self._guess(caller.name, current, address) is None:
            raise ForbiddenError("The current password is wrong.")
        return self._issue(self._accounts.set_password(caller.name, new, caller))

    def _begin(self, account: Account, address: str, way: str = "password") -> IssuedCredential:
        if not account.roles:
            raise ForbiddenError(NO_ROLE)
        with self._events.transaction():
            self._events.record("signed_in", account.caller, account, address=address, way=way)
            return self._issue(account)

    def _issue(self, account: Account) -> IssuedCredential:
        return self._credentials.issue("session", account, self._accounts.clock() + self._length)

    def _enrol(self, person: Person, roles: Roles) -> Account:
        """An account that has their name already is someone else's, since anyone may claim a name."""
        stem = _as_name(person.name)
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        name = next(name for name in names if not self._store.find(name))
        account = Account(name=name, roles=roles, created_at=self._accounts.clock(), issuer=person.subject.issuer)
        self._store.add(account, subject=person.subject.subject)
        workspaces = sorted(roles.keys() - {WHOLE_SERVER}) or None
        details = {"role": account.role, "workspaces": workspaces, **person.subject._asdict()}
        self._events.record("account_added", SYSTEM, account, **details)
        return account

    def _guess(self, name: str, password: str, address: str) -> Account | None:
        if not self.takes_passwords:
            raise ForbiddenError("Passwords are switched off on this server. Use single sign-on.")
        # Spent before the check, so that guesses sent all at once are counted too.
        self._guesses_from_address.spend(address)
        self._guesses_for_name.spend(name.lower())
        account = self._accounts.find(name)
        if self._accounts.passwords.match(self._store.password_hash(name) if account else None, password):
            self._guesses_from_address.refund(address)
            self._guesses_for_name.refund(name.lower())
            return account
        # An unknown name is left out: it is often a password typed into the wrong box.
        self._events.record("sign_in_failed", SYSTEM, account, address=address)
        return None


def _as_name(suggestion: str) -> str:
    plain = unicodedata.normalize("NFKD", suggestion.partition("@")[0]).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w.-]+", "-", plain).strip("._-")[:SUGGESTED_NAME_CHARACTERS] or "user"
