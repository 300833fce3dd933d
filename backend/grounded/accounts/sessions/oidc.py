"""OpenID Connect's code flow with PKCE. Authlib checks the ID token's signature, issuer, audience, nonce and times."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import BaseApp, FrameworkIntegration, OAuth2Mixin, OpenIDMixin
from authlib.integrations.httpx_client import OAuth2Client
from joserfc.errors import JoseError

from grounded.accounts.sessions.types import Person, SignInAttempt
from grounded.accounts.types import Subject
from grounded.core.errors import GroundedError, InvalidInputError, UnauthenticatedError, UnavailableError
from grounded.core.excerpts import excerpt
from grounded.core.health import Dependency
from grounded.platform.http.addresses import may_use_proxy

TIMEOUT_SECONDS = 15
NAME_CLAIMS = ("preferred_username", "email", "name")
# Some providers refuse a scope that they do not know, so these are asked for only where they are offered.
OPTIONAL_SCOPES = ("profile", "email", "groups")


class _RelyingParty(OAuth2Mixin[httpx2.Response], OpenIDMixin, BaseApp[httpx2.Response]):
    client_cls = OAuth2Client


@dataclass(frozen=True)
class OidcProvider:
    issuer: str
    client_id: str
    client_secret: str | None = field(repr=False)
    groups_claim: str
    scopes: str | None

    def __post_init__(self) -> None:
        if not self.client_id:
            raise InvalidInputError("GROUNDED_OIDC_ISSUER is set, so GROUNDED_OIDC_CLIENT_ID must be too.")
        if not (self.issuer.startswith("https://") or (self.issuer.startswith("http://") and self._is_local)):
            raise InvalidInputError("GROUNDED_OIDC_ISSUER must begin with https://, unless it is on this machine.")

    @property
    def _is_local(self) -> bool:
        return not may_use_proxy(self.issuer)

    def begin(self, redirect_uri: str, page: str) -> tuple[str, SignInAttempt]:
        with self._party() as party:
            offered = party.load_server_metadata().get("scopes_supported", ())
            scopes = self.scopes.split() if self.scopes else [each for each in OPTIONAL_SCOPES if each in offered]
            request = party.create_authorization_url(redirect_uri, scope=" ".join(dict.fromkeys(["openid", *scopes])))
        return request.pop("url"), SignInAttempt(**request, redirect_uri=redirect_uri, page=page)

    def finish(self, attempt: SignInAttempt, state: str, code: str) -> Person:
        if not secrets.compare_digest(state.encode(), attempt.state.encode()):
            raise UnauthenticatedError("This sign-in was not the last one begun in this browser. Start again.")
        with self._party() as party:
            token = party.fetch_access_token(attempt.redirect_uri, code=code, code_verifier=attempt.code_verifier)
            claims = party.parse_id_token(token, attempt.nonce)
            if claims is None:
                raise UnauthenticatedError("The identity provider sent no ID token.")
            known: dict[str, Any] = dict(claims)
            if self.groups_claim not in claims and "userinfo_endpoint" in party.server_metadata:
                known = party.userinfo(token={**token, "userinfo": claims}) | known
        groups = known.get(self.groups_claim) or []
        return Person(
            subject=Subject(claims["iss"], claims["sub"]),
            name=next((str(known[claim]) for claim in NAME_CLAIMS if known.get(claim)), ""),
            groups=frozenset(map(str, groups if isinstance(groups, list) else [groups])),
        )

    def health(self) -> Dependency:
        """The client's id and secret are tried only by a sign-in."""
        try:
            with self._party() as party:
                party.fetch_jwk_set()
        except GroundedError as error:
            return Dependency(status="down", detail=str(error))
        return Dependency(status="ok", detail=self.issuer)

    @contextmanager
    def _party(self) -> Iterator[_RelyingParty]:
        """A new one for each step, so that it always has the provider's current addresses and keys."""
        options = {"code_challenge_method": "S256", "timeout": TIMEOUT_SECONDS, "trust_env": not self._is_local}
        try:
            yield _RelyingParty(
                FrameworkIntegration("oidc"),
                client_id=self.client_id,
                client_secret=self.client_secret,
                server_metadata_url=f"{self.issuer.rstrip('/')}/.well-known/openid-configuration",
                client_kwargs=options,
            )
        except (AuthlibBaseError, JoseError) as error:
            cause = excerpt(str(error))
            raise UnauthenticatedError(f"The identity provider's answer was not accepted: {cause}") from error
        except (httpx2.HTTPError, ValueError, RuntimeError) as error:
            cause = excerpt(str(error)) or type(error).__name__
            raise UnavailableError(f"The identity provider at {self.issuer} cannot be used: {cause}") from error
