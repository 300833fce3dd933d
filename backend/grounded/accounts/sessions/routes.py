"""Signing in and out.

A browser comes to `/sign-in/...` from another site, which nothing under `/api` allows. It gets pages there, not JSON.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from html import escape
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import Field

from grounded.accounts.passwords import LONGEST_PASSWORD
from grounded.accounts.routes import NewPassword
from grounded.accounts.sessions.sessions import Sessions
from grounded.accounts.sessions.types import IdentityProvider, SignInAttempt
from grounded.accounts.types import IssuedCredential
from grounded.core.callers import Caller, Identity
from grounded.core.errors import GroundedError, NotFoundError, UnauthenticatedError
from grounded.core.values import Frozen
from grounded.platform.http.access import SESSION_COOKIE, SignedIn, Visitor, chosen_workspace, client_address
from grounded.platform.http.dependencies import Provided
from grounded.platform.http.errors import error_response

PAGES = "/sign-in"
ATTEMPT_COOKIE = "grounded_sign_in"
ATTEMPT_SECONDS = 900
# A browser reads `//host` and `/\host` as another site.
OWN_PAGE = re.compile(r"/(?![/\\])[!-~]{0,1000}")
REFUSAL_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Not signed in · Grounded Support</title><link rel="stylesheet" href="/sign-in.css">
<main><h1>The sign-in did not succeed</h1><p role="alert">{}</p><a href="/">Back to the sign-in page</a></main>
</html>"""

Typed = Annotated[str, Field(max_length=LONGEST_PASSWORD)]

router = APIRouter(tags=["accounts"])


class Session(Frozen):
    accounts_exist: bool
    """Whether everybody must sign in."""
    caller: Caller | None
    """Null until the sender signs in. With no accounts it is the local user, an admin."""
    since: str | None
    """When the caller's account was made, which tells it from an earlier one of that name."""
    server_admin: bool
    """Whether the caller is an admin of the whole server."""
    passwords: bool
    single_sign_on: bool
    """Whether a browser can sign in at `/sign-in/start`."""


class SignInBody(Frozen):
    name: Typed
    password: Typed


class PasswordBody(Frozen):
    current: Typed
    new: NewPassword


@router.get("/api/session")
def get_session(sessions: Provided[Sessions], visitor: Visitor, request: Request) -> Session:
    """Open to all. The caller's role is that in the call's workspace."""
    return _session(sessions, visitor, request)


@router.post("/api/session")
def sign_in(body: SignInBody, sessions: Provided[Sessions], request: Request, response: Response) -> Session:
    """Sets the session's cookie. Wrong passwords are slowed, with a 429."""
    session = sessions.by_password(body.name.strip(), body.password, client_address(request))
    _keep(session, request, response)
    return _session(sessions, sessions.identify(session.secret), request)


@router.delete("/api/session", status_code=204)
def sign_out(sessions: Provided[Sessions], request: Request, response: Response) -> None:
    sessions.end(request.cookies.get(SESSION_COOKIE, ""))
    response.delete_cookie(SESSION_COOKIE)


@router.put("/api/session/password", status_code=204)
def change_own_password(
    body: PasswordBody, sessions: Provided[Sessions], me: SignedIn, request: Request, response: Response
) -> None:
    """Ends the caller's other sessions."""
    _keep(sessions.change_password(body.current, body.new, me.caller, client_address(request)), request, response)


@router.get(f"{PAGES}/start", include_in_schema=False)
def go_to_provider(sessions: Provided[Sessions], request: Request, page: str = "/") -> Response:
    def redirect() -> Response:
        callback = f"{_own_address(request)}{PAGES}/callback"
        address, attempt = _provider(sessions).begin(callback, page if OWN_PAGE.fullmatch(page) else "/")
        response = RedirectResponse(address, 303)
        kept = urlsafe_b64encode(attempt.model_dump_json().encode()).decode()
        # Lax, since it must come back with a browser that the provider's site sends here.
        response.set_cookie(
            ATTEMPT_COOKIE, kept, ATTEMPT_SECONDS, path=PAGES, httponly=True, samesite="lax", secure=_has_tls(request)
        )
        return response

    return _as_page(redirect)


@router.get(f"{PAGES}/callback", include_in_schema=False)
def come_from_provider(sessions: Provided[Sessions], request: Request, state: str = "", code: str = "") -> Response:
    def admit() -> Response:
        attempt = _attempt(request)
        if not code:
            raise UnauthenticatedError("The sign-in was cancelled, or the identity provider refused it.")
        person = _provider(sessions).finish(attempt, state, code)
        return _entering(attempt.page, sessions.by_provider(person, client_address(request)), request)

    response = _as_page(admit)
    response.delete_cookie(ATTEMPT_COOKIE, path=PAGES)
    return response


@router.get(f"{PAGES}/link", include_in_schema=False)
def follow_link(sessions: Provided[Sessions], request: Request, secret: str = "") -> Response:
    return _as_page(lambda: _entering("/", sessions.by_link(secret, client_address(request)), request))


def _session(sessions: Sessions, me: Identity | None, request: Request) -> Session:
    return Session(
        accounts_exist=sessions.are_required(),
        caller=me and (me.caller_in(chosen_workspace(request, me)) or me.caller),
        since=me.since.isoformat() if me and me.since else None,
        server_admin=bool(me and me.is_server_admin),
        passwords=sessions.takes_passwords,
        single_sign_on=sessions.provider is not None,
    )


def _provider(sessions: Sessions) -> IdentityProvider:
    if sessions.provider is None:
        raise NotFoundError("Single sign-on is not set up on this server.")
    return sessions.provider


def _attempt(request: Request) -> SignInAttempt:
    try:
        return SignInAttempt.model_validate_json(urlsafe_b64decode(request.cookies.get(ATTEMPT_COOKIE, "")))
    except ValueError as error:
        raise UnauthenticatedError("This sign-in took too long, or began in another browser. Start again.") from error


def _as_page(respond: Callable[[], Response]) -> Response:
    try:
        response = respond()
    except GroundedError as error:
        response = HTMLResponse(REFUSAL_PAGE.format(escape(str(error))), error_response(error).status_code)
    response.headers["Cache-Control"] = "no-store"
    return response


def _entering(page: str, session: IssuedCredential, request: Request) -> Response:
    response = RedirectResponse(page, 303)
    _keep(session, request, response)
    return response


def _keep(session: IssuedCredential, request: Request, response: Response) -> None:
    secure = _has_tls(request)
    response.set_cookie(
        SESSION_COOKIE, session.secret, expires=session.expires_at, httponly=True, samesite="strict", secure=secure
    )


def _own_address(request: Request) -> str:
    return str(request.app.state.public_url or request.base_url).rstrip("/")


def _has_tls(request: Request) -> bool:
    """The Origin tells of TLS even where a proxy does not. A browser that is only sent here gives none."""
    return (request.headers.get("Origin") or _own_address(request)).startswith("https:")
