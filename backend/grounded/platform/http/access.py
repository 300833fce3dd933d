"""Who sent a request, and whether their role allows it."""

from collections.abc import Callable
from typing import Annotated, Protocol

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param

from grounded.core.callers import LOCAL_USER, Caller, Role
from grounded.core.errors import ForbiddenError, UnauthenticatedError, UnavailableError
from grounded.platform.http.origins import check_local

SESSION_COOKIE = "grounded_session"

# Only declares the scheme, which gives /docs its Authorize button.
_bearer = HTTPBearer(auto_error=False, description="An API token. Not needed while there are no accounts.")


class Identities(Protocol):
    """The little of the accounts that the routes of every feature need, those below `accounts` included."""

    def exist(self) -> bool: ...

    def identify(self, secret: str) -> Caller | None: ...


def authenticate(request: Request) -> Caller:
    """The sender, who is the local user for as long as there are no accounts. Blocks on the database."""
    if not hasattr(request.state, "caller"):
        request.state.caller = _identify(request)
    caller: Caller = request.state.caller
    return caller


def client_address(request: Request) -> str:
    return request.client.host if request.client else "unknown"


def _identify(request: Request) -> Caller:
    accounts: Identities = request.app.state.server.accounts
    if not accounts.exist():
        check_local(client_address(request))
        return LOCAL_USER
    scheme, token = get_authorization_scheme_param(request.headers.get("Authorization"))
    secret = token if scheme.lower() == "bearer" else request.cookies.get(SESSION_COOKIE)
    if not secret:
        raise UnauthenticatedError("Sign in, or send an API token as `Authorization: Bearer TOKEN`.")
    if caller := accounts.identify(secret):
        return caller
    raise UnauthenticatedError("The session has ended or the token is not valid. Sign in again.")


def _visitor(request: Request) -> Caller | None:
    try:
        return authenticate(request)
    except (UnauthenticatedError, ForbiddenError, UnavailableError):
        return None


def _at_least(role: Role) -> Callable[..., Caller]:
    def allowed_caller(request: Request, _: Annotated[object, Depends(_bearer)]) -> Caller:
        caller = authenticate(request)
        if not caller.role.includes(role):
            raise ForbiddenError(f"This needs the {role} role, and {caller.name} has the {caller.role} role.")
        return caller

    return allowed_caller


Visitor = Annotated[Caller | None, Depends(_visitor)]
"""For the few routes that are open to all: None unless the sender is known."""
Viewer = Annotated[Caller, Depends(_at_least(Role.VIEWER))]
Operator = Annotated[Caller, Depends(_at_least(Role.OPERATOR))]
Admin = Annotated[Caller, Depends(_at_least(Role.ADMIN))]
