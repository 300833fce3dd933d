"""Signing in, accounts and API tokens."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from grounded.accounts.accounts import LONGEST_PASSWORD, NAME_PATTERN, SHORTEST_PASSWORD, Accounts
from grounded.accounts.types import Account, Credential, IssuedCredential
from grounded.core.callers import Caller, Role
from grounded.core.values import Frozen
from grounded.platform.http.access import SESSION_COOKIE, Admin, Viewer, Visitor, client_address
from grounded.platform.http.dependencies import Provided

Typed = Annotated[str, Field(max_length=LONGEST_PASSWORD)]
NewPassword = Annotated[str, Field(min_length=SHORTEST_PASSWORD, max_length=LONGEST_PASSWORD)]

router = APIRouter(prefix="/api", tags=["accounts"])


class Session(Frozen):
    accounts_exist: bool
    caller: Caller | None
    """Null until the sender signs in. With no accounts it is the local user, an admin."""


class SignInBody(Frozen):
    name: Typed
    password: Typed


class PasswordBody(Frozen):
    current: Typed
    new: NewPassword


class NewAccountBody(Frozen):
    name: str = Field(json_schema_extra={"pattern": NAME_PATTERN})
    role: Role
    password: NewPassword


class AccountChangeBody(Frozen):
    role: Role | None = None
    password: NewPassword | None = None
    """Setting it signs the account out everywhere."""


class NewTokenBody(Frozen):
    label: str = Field(default="", max_length=100)
    """What the token is for."""


class AccountList(Frozen):
    items: list[Account]


class TokenList(Frozen):
    items: list[Credential]


@router.get("/session")
def get_session(accounts: Provided[Accounts], visitor: Visitor) -> Session:
    """Open to all."""
    return Session(accounts_exist=accounts.exist(), caller=visitor)


@router.post("/session")
def sign_in(body: SignInBody, accounts: Provided[Accounts], request: Request, response: Response) -> Session:
    """Sets the session's cookie. Wrong passwords are slowed, with a 429."""
    session = accounts.sign_in(body.name.strip(), body.password, client_address(request))
    _set_cookie(session, request, response)
    return Session(accounts_exist=True, caller=accounts.identify(session.secret))


@router.delete("/session", status_code=204)
def sign_out(accounts: Provided[Accounts], request: Request, response: Response) -> None:
    accounts.sign_out(request.cookies.get(SESSION_COOKIE, ""))
    response.delete_cookie(SESSION_COOKIE)


@router.put("/session/password", status_code=204)
def change_own_password(
    body: PasswordBody, accounts: Provided[Accounts], caller: Viewer, request: Request, response: Response
) -> None:
    """Ends the caller's other sessions."""
    session = accounts.change_own_password(body.current, body.new, caller, client_address(request))
    _set_cookie(session, request, response)


@router.get("/accounts")
def list_accounts(accounts: Provided[Accounts], _: Admin) -> AccountList:
    return AccountList(items=accounts.all())


@router.post("/accounts", status_code=201)
def add_account(body: NewAccountBody, accounts: Provided[Accounts], caller: Admin) -> Account:
    """The first must be an admin. From then on everybody signs in."""
    return accounts.add(body.name, body.role, body.password, caller)


@router.patch("/accounts/{name}")
def change_account(name: str, body: AccountChangeBody, accounts: Provided[Accounts], caller: Admin) -> Account:
    return accounts.change(name, caller, role=body.role, password=body.password)


@router.delete("/accounts/{name}", status_code=204)
def remove_account(name: str, accounts: Provided[Accounts], caller: Admin) -> None:
    """Its sessions and tokens go with it. The last admin stays."""
    accounts.remove(name, caller)


@router.get("/tokens")
def list_tokens(accounts: Provided[Accounts], caller: Viewer) -> TokenList:
    """An admin sees every token, and anyone else their own."""
    return TokenList(items=accounts.tokens(caller))


@router.post("/tokens", status_code=201)
def issue_token(body: NewTokenBody, accounts: Provided[Accounts], caller: Viewer) -> IssuedCredential:
    """A token for the caller's own account. Its `secret` is not shown again."""
    return accounts.issue_token(caller.name, body.label, caller)


@router.delete("/tokens/{token_id}", status_code=204)
def revoke_token(token_id: str, accounts: Provided[Accounts], caller: Viewer) -> None:
    accounts.revoke_token(token_id, caller)


def _set_cookie(session: IssuedCredential, request: Request, response: Response) -> None:
    # The Origin tells of TLS even where a proxy does not.
    secure = request.url.scheme == "https" or request.headers.get("Origin", "").startswith("https:")
    response.set_cookie(
        SESSION_COOKIE, session.secret, expires=session.expires_at, httponly=True, samesite="strict", secure=secure
    )
