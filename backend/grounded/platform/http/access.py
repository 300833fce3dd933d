"""Who sent a request, which workspace it works in, and whether their role there allows it."""

from collections.abc import Callable, Mapping
from typing import Annotated, Protocol

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param

from grounded.core.callers import LOCAL_IDENTITY, NO_SUCH_WORKSPACE, Caller, Identity, Role
from grounded.core.errors import ForbiddenError, NotFoundError, UnauthenticatedError, UnavailableError
from grounded.platform.http.origins import check_local

SESSION_COOKIE = "grounded_session"
WORKSPACE_HEADER = "X-Workspace"
FOR_SERVER_ADMINS = "This needs an admin of the whole server."

# Only declares the scheme, which gives /docs its Authorize button.
_bearer = HTTPBearer(auto_error=False, description="An API token. Not needed while there are no accounts.")


class Identities(Protocol):
    """The little of the accounts that the routes of every feature need, those below `accounts` included."""

    def are_required(self) -> bool: ...

    def identify(self, secret: str) -> Identity | None: ...


PartsOf = Callable[[str], Mapping[object, object]]
"""A workspace's parts by their types. Raises NotFoundError if there is none of that id."""


def authenticate(request: Request) -> Identity:
    """The sender, who is the local user for as long as there are no accounts. Blocks on the database."""
    if not hasattr(request.state, "identity"):
        request.state.identity = _identify(request)
    identity: Identity = request.state.identity
    return identity


def enter_workspace(request: Request) -> Caller:
    """The only door: a request gets the parts of one workspace, in which its sender has a role. Blocks."""
    if not hasattr(request.state, "caller"):
        identity = authenticate(request)
        workspace = chosen_workspace(request, identity)
        caller = identity.caller_in(workspace)
        if caller is None:
            raise NotFoundError(NO_SUCH_WORKSPACE)
        parts_of: PartsOf = request.app.state.parts_of
        request.state.parts = parts_of(workspace)
        request.state.workspace, request.state.caller = workspace, caller
    entered: Caller = request.state.caller
    return entered


def named_workspace(request: Request) -> str | None:
    """A link cannot send a header, so a download names its workspace in the query."""
    return request.headers.get(WORKSPACE_HEADER) or request.query_params.get("workspace") or None


def chosen_workspace(request: Request, identity: Identity) -> str:
    return named_workspace(request) or identity.usual_workspace


def client_address(request: Request) -> str:
    return request.client.host if request.client else "unknown"


def _identify(request: Request) -> Identity:
    identities: Identities = request.app.state.identities
    if not identities.are_required():
        check_local(client_address(request))
        return LOCAL_IDENTITY
    scheme, token = get_authorization_scheme_param(request.headers.get("Authorization"))
    secret = token if scheme.lower() == "bearer" else request.cookies.get(SESSION_COOKIE)
    if not secret:
        raise UnauthenticatedError("Sign in, or send an API token as `Authorization: Bearer TOKEN`.")
    if identity := identities.identify(secret):
        return identity
    raise UnauthenticatedError("The session has ended or the token is not valid. Sign in again.")


def _visitor(request: Request) -> Identity | None:
    try:
        return authenticate(request)
    except (UnauthenticatedError, ForbiddenError, UnavailableError):
        return None


def _signed_in(request: Request, _: Annotated[object, Depends(_bearer)]) -> Identity:
    return authenticate(request)


def _server_admin(identity: Annotated[Identity, Depends(_signed_in)]) -> Caller:
    if not identity.is_server_admin:
        raise ForbiddenError(FOR_SERVER_ADMINS)
    return identity.caller


def _at_least(role: Role) -> Callable[..., Caller]:
    def allowed_caller(request: Request, _: Annotated[object, Depends(_bearer)]) -> Caller:
        caller = enter_workspace(request)
        if not caller.role.includes(role):
            raise ForbiddenError(f"This needs the {role} role, and {caller.name} has the {caller.role} role.")
        return caller

    return allowed_caller


Visitor = Annotated[Identity | None, Depends(_visitor)]
"""For the few routes that are open to all: None unless the sender is known."""
SignedIn = Annotated[Identity, Depends(_signed_in)]
ServerAdmin = Annotated[Caller, Depends(_server_admin)]

Viewer = Annotated[Caller, Depends(_at_least(Role.VIEWER))]
Operator = Annotated[Caller, Depends(_at_least(Role.OPERATOR))]
Admin = Annotated[Caller, Depends(_at_least(Role.ADMIN))]
