"""Accounts and API tokens."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from grounded.accounts.accounts import LONGEST_TOKEN_DAYS, Accounts
from grounded.accounts.members import Members
from grounded.accounts.passwords import LONGEST_PASSWORD, SHORTEST_PASSWORD
from grounded.accounts.types import NAME_PATTERN, Account, Credential, IssuedCredential
from grounded.core.callers import DEFAULT_WORKSPACE, WHOLE_SERVER, Role, Roles
from grounded.core.errors import ForbiddenError
from grounded.core.values import Frozen
from grounded.platform.http.access import FOR_SERVER_ADMINS, Admin, SignedIn
from grounded.platform.http.dependencies import Provided

NewPassword = Annotated[str, Field(min_length=SHORTEST_PASSWORD, max_length=LONGEST_PASSWORD)]

router = APIRouter(prefix="/api", tags=["accounts"])


class NewAccountBody(Frozen):
    name: str = Field(json_schema_extra={"pattern": NAME_PATTERN})
    role: Role
    password: NewPassword
    workspaces: list[str] | None = None
    """Where the role holds; empty for the whole server. Left out, it holds in the call's workspace, except that an
    admin of the whole server who works in `default` gives it on the whole server."""


class AccountChangeBody(Frozen):
    role: Role | None = None
    """Its role on the whole server if it has one, and else that in the call's workspace."""
    roles: Roles | None = None
    """Replaces all of its roles. For an admin of the whole server."""
    password: NewPassword | None = None
    """Setting it signs the account out everywhere."""


class NewTokenBody(Frozen):
    label: str = Field(default="", max_length=100)
    """What the token is for."""
    workspace: str | None = None
    """The only workspace that it is good for."""
    days: float | None = Field(default=None, gt=0, le=LONGEST_TOKEN_DAYS)
    """How long it lasts. Left out, it lasts until it is revoked."""


class AccountList(Frozen):
    items: list[Account]


class TokenList(Frozen):
    items: list[Credential]


@router.get("/accounts")
def list_accounts(accounts: Provided[Accounts], members: Provided[Members], _: Admin, me: SignedIn) -> AccountList:
    """An admin of the whole server sees every account, and any other admin the members of the call's workspace."""
    return AccountList(items=accounts.all() if me.is_server_admin else members.all())


@router.post("/accounts", status_code=201)
def add_account(
    body: NewAccountBody, accounts: Provided[Accounts], members: Provided[Members], caller: Admin, me: SignedIn
) -> Account:
    """The first must be an admin of the whole server. From then on everybody signs in."""
    workspaces = body.workspaces
    if workspaces is None:
        workspaces = [] if me.is_server_admin and members.workspace == DEFAULT_WORKSPACE else [members.workspace]
    if workspaces == [members.workspace]:
        return members.add(body.name, body.role, body.password, caller)
    if not me.is_server_admin:
        raise ForbiddenError(FOR_SERVER_ADMINS)
    return accounts.add(body.name, body.role, body.password, caller, workspaces)


@router.patch("/accounts/{name}")
def change_account(
    name: str,
    body: AccountChangeBody,
    accounts: Provided[Accounts],
    members: Provided[Members],
    caller: Admin,
    me: SignedIn,
) -> Account:
    if not me.is_server_admin:
        if body.roles is not None:
            raise ForbiddenError(FOR_SERVER_ADMINS)
        return members.change(name, caller, body.role, body.password)
    account = accounts.get(name) if body.roles is None else accounts.set_roles(name, body.roles, caller)
    if body.role is not None:
        place = WHOLE_SERVER if WHOLE_SERVER in account.roles else members.workspace
        account = accounts.set_role(name, place, body.role, caller)
    return account if body.password is None else accounts.set_password(name, body.password, caller)


@router.delete("/accounts/{name}", status_code=204)
def remove_account(
    name: str, accounts: Provided[Accounts], members: Provided[Members], caller: Admin, me: SignedIn
) -> None:
    """Its sessions and tokens go with it. An admin of one workspace removes it from that one alone."""
    (accounts if me.is_server_admin else members).remove(name, caller)


@router.get("/tokens")
def list_tokens(accounts: Provided[Accounts], me: SignedIn) -> TokenList:
    """An admin of the whole server sees every token, and anyone else their own."""
    return TokenList(items=accounts.tokens(me))


@router.post("/tokens", status_code=201)
def issue_token(body: NewTokenBody, accounts: Provided[Accounts], me: SignedIn) -> IssuedCredential:
    """A token for the caller's own account. Its `secret` is not shown again."""
    return accounts.issue_own_token(me, body.label, body.workspace, body.days)


@router.delete("/tokens/{token_id}", status_code=204)
def revoke_token(token_id: str, accounts: Provided[Accounts], me: SignedIn) -> None:
    accounts.revoke_token(token_id, me)
