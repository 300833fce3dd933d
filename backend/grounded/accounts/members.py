"""The accounts as one workspace knows them. Its admins manage them through this, and so reach no other's."""

from dataclasses import dataclass

from grounded.accounts.accounts import Accounts
from grounded.accounts.types import Account
from grounded.audit import AuditTrail
from grounded.core.callers import WHOLE_SERVER, Caller, Role, Roles, role_in
from grounded.core.errors import ForbiddenError, NotFoundError


@dataclass(frozen=True)
class Members:
    workspace: str
    accounts: Accounts
    auditor: AuditTrail

    def all(self) -> list[Account]:
        return [self._as_seen_here(each) for each in self.accounts.all() if role_in(self.workspace, each.roles)]

    def roles(self) -> Roles:
        """Each member's role here, by name."""
        return {each.name: role for each in self.accounts.all() if (role := role_in(self.workspace, each.roles))}

    def add(self, name: str, role: Role, password: str, caller: Caller) -> Account:
        account = self.accounts.add(name, role, password, caller, [self.workspace])
        self.auditor.record("member_added", caller, {"account": account.name, "role": role})
        return account

    def change(self, name: str, caller: Caller, role: Role | None, password: str | None) -> Account:
        account = self._own(name)
        if password is not None:
            # Whoever sets a password can sign in with it, and would then hold all of the account's roles.
            if len(account.roles) > 1:
                raise ForbiddenError(f"Only an admin of the whole server can set the password of {account.name}.")
            self.accounts.set_password(account.name, password, caller)
        if role is not None:
            account = self.accounts.set_role(account.name, self.workspace, role, caller)
            self.auditor.record("member_changed", caller, {"account": account.name, "role": role})
        return self._as_seen_here(account)

    def remove(self, name: str, caller: Caller) -> None:
        """The account itself goes only if it has no other workspace."""
        account = self._own(name)
        if len(account.roles) > 1:
            self.accounts.set_role(account.name, self.workspace, None, caller)
        else:
            self.accounts.remove(account.name, caller)
        self.auditor.record("member_removed", caller, {"account": account.name})

    def _own(self, name: str) -> Account:
        account = self.accounts.find(name)
        if account is None or not role_in(self.workspace, account.roles):
            raise NotFoundError(f"There is no account named {name}.")
        if WHOLE_SERVER in account.roles:
            raise ForbiddenError(f"{account.name} has a role on the whole server, which only its admins can change.")
        return account

    def _as_seen_here(self, account: Account) -> Account:
        roles = {place: role for place, role in account.roles.items() if place in (self.workspace, WHOLE_SERVER)}
        return account.model_copy(update={"roles": roles})
