"""Accounts, their roles and their API tokens, as an admin of the whole server manages them."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from grounded.accounts.credentials import Credentials
from grounded.accounts.events import AccountEvents
from grounded.accounts.passwords import Passwords
from grounded.accounts.store import AccountStore
from grounded.accounts.types import NAME_PATTERN, Account, Credential, IssuedCredential
from grounded.core.callers import LOCAL_USER, WHOLE_SERVER, Caller, Identity, Role, Roles, role_in
from grounded.core.errors import ConflictError, InvalidInputError, NotFoundError
from grounded.core.values import Clock

LONGEST_TOKEN_DAYS = 3650
NO_SUCH_TOKEN = "There is no such token. It may have expired, or been revoked already."


@dataclass(frozen=True)
class Accounts:
    store: AccountStore
    credentials: Credentials
    passwords: Passwords
    events: AccountEvents
    clock: Clock
    workspace_ids: Callable[[], Collection[str]]
    disown: Callable[[str], None]
    """Takes a name off all that bears it, in every workspace."""

    def all(self) -> list[Account]:
        return self.store.all()

    def find(self, name: str) -> Account | None:
        return self.store.find(name) if re.fullmatch(NAME_PATTERN, name) else None

    def get(self, name: str) -> Account:
        if account := self.find(name):
            return account
        raise NotFoundError(f"There is no account named {name}.")

    def add(
        self, name: str, role: Role, password: str | None, caller: Caller, workspaces: Sequence[str] = ()
    ) -> Account:
        """The role holds in those workspaces, or without any on the whole server."""
        if not re.fullmatch(NAME_PATTERN, name):
            raise InvalidInputError("A name is up to 64 letters, digits, dots, hyphens and underscores.")
        account = Account(name=name, roles=dict.fromkeys(workspaces or [WHOLE_SERVER], role), created_at=self.clock())
        if caller == LOCAL_USER and account.roles != {WHOLE_SERVER: Role.ADMIN}:
            raise InvalidInputError("The first account must be an admin of the whole server, to manage the others.")
        password_hash = "" if password is None else self.passwords.hash(password)
        with self.events.transaction():
            self._require_workspaces(workspaces)
            self.store.add(account, password_hash)
            self.events.record("account_added", caller, account, role=role, workspaces=workspaces or None)
        return account

    def set_role(self, name: str, workspace: str, role: Role | None, caller: Caller) -> Account:
        """`workspace` may be `WHOLE_SERVER`. A role of None takes the one there away."""
        with self.events.transaction():
            roles = {**self.get(name).roles, workspace: role}
            return self.set_roles(name, {place: held for place, held in roles.items() if held}, caller)

    def set_roles(self, name: str, roles: Roles, caller: Caller) -> Account:
        with self.events.transaction():
            account = _managed_here(self.get(name))
            self._require_workspaces(roles.keys() - {WHOLE_SERVER})
            if roles.get(WHOLE_SERVER) is not Role.ADMIN:
                self._keep_an_admin(account)
            return self.put_roles(account, roles, caller)

    def put_roles(self, account: Account, roles: Roles, caller: Caller) -> Account:
        """Refuses nothing, since an identity provider has the last word on its people."""
        changed = account.model_copy(update={"roles": roles})
        self.store.set_roles(account.name, roles)
        for place in sorted(account.roles | roles):
            before, after = account.roles.get(place), roles.get(place)
            if before is not after:
                workspace = None if place == WHOLE_SERVER else place
                change = {"from": before, "to": after, "workspace": workspace}
                self.events.record("role_changed", caller, account if before else changed, **change)
        return changed

    def set_password(self, name: str, password: str, caller: Caller) -> Account:
        password_hash = self.passwords.hash(password)
        with self.events.transaction():
            account = _managed_here(self.get(name))
            self.store.set_password(account.name, password_hash)
            self.events.record("password_changed", caller, account)
        return account

    def remove(self, name: str, caller: Caller) -> None:
        with self.events.transaction():
            account = self.get(name)
            self._keep_an_admin(account)
            self.store.remove(account.name)
            self.events.record("account_removed", caller, account)
            # Before the commit, so that nobody can take the name while anything still bears it.
            self.disown(account.name)

    def issue_token(
        self,
        name: str,
        label: str,
        caller: Caller,
        workspace: str | None = None,
        days: float | None = None,
        latest: datetime | None = None,
    ) -> IssuedCredential:
        """It expires after `days` or at `latest`, whichever comes first, and without either never."""
        if days is not None and not 0 < days <= LONGEST_TOKEN_DAYS:
            raise InvalidInputError(f"A token lasts more than 0 days, and at most {LONGEST_TOKEN_DAYS:,}.")
        expires_at = min(filter(None, (latest, self.clock() + timedelta(days=days) if days else None)), default=None)
        with self.events.transaction():
            account = self.get(name)
            if workspace is not None and not (workspace in self.workspace_ids() and role_in(workspace, account.roles)):
                raise NotFoundError(f"{account.name} has no workspace of that id.")
            token = self.credentials.issue("token", account, expires_at, label, workspace)
            limits = {"workspace": workspace, "expires_at": expires_at}
            self.events.record("token_issued", caller, account, token_id=token.id, label=label, **limits)
        return token

    def issue_own_token(self, me: Identity, label: str, workspace: str | None, days: float | None) -> IssuedCredential:
        """A token that makes another cannot give it more reach, or more time, than it has itself."""
        if me.limited_to and workspace not in (None, me.limited_to):
            raise NotFoundError(f"{me.name} has no workspace of that id.")
        return self.issue_token(me.name, label, me.caller, me.limited_to or workspace, days, me.until)

    def tokens(self, me: Identity) -> list[Credential]:
        """An admin of the whole server sees every token, and anyone else their own."""
        return [
            token
            for token in self.credentials.tokens()
            if me.is_server_admin or (token.account == me.name and me.limited_to in (None, token.workspace))
        ]

    def revoke_token(self, token_id: str, me: Identity) -> None:
        with self.events.transaction():
            token = next((token for token in self.tokens(me) if token.id == token_id), None)
            if token is None:
                raise NotFoundError(NO_SUCH_TOKEN)
            self.store.remove_credential(token.id)
            owner = self.get(token.account)
            self.events.record("token_revoked", me.caller, owner, token_id=token.id, workspace=token.workspace)

    def _require_workspaces(self, wanted: Collection[str]) -> None:
        if unknown := set(wanted).difference(self.workspace_ids()):
            raise NotFoundError(f"There is no workspace called {min(unknown)}.")

    def _keep_an_admin(self, leaving: Account) -> None:
        if self.store.server_admins() == {leaving.name}:
            raise ConflictError(f"{leaving.name} is the only admin of the whole server. Make another one first.")


def _managed_here(account: Account) -> Account:
    if account.issuer:
        raise ConflictError(f"{account.name} uses single sign-on. Change their groups or password at the provider.")
    return account
