"""Access tokens from an OAuth 2 server, renewed when they run out."""

import time
from collections.abc import Mapping

import httpx

from grounded.core.errors import UnavailableError

TIMEOUT_SECONDS = 20
# A token is renewed this long before it ends, so that it does not end on the way.
MARGIN_SECONDS = 60


class Tokens:
    def __init__(self, url: str, form: Mapping[str, str]) -> None:
        """The form has a `refresh_token` for a person's grant, and only the client's credentials otherwise."""
        self._url = url
        self._form = {"grant_type": "refresh_token" if "refresh_token" in form else "client_credentials", **form}
        self._token = ""
        self._good_until = 0.0

    def current(self) -> str:
        if time.monotonic() >= self._good_until:
            self._renew()
        return self._token

    def forget(self) -> None:
        self._good_until = 0.0

    def _renew(self) -> None:
        host = httpx.URL(self._url).host
        try:
            reply = httpx.post(self._url, data=self._form, timeout=TIMEOUT_SECONDS, trust_env=False)
            if not reply.is_success:
                raise UnavailableError(f"{host} gave no token ({reply.status_code}). Check the client's id and secret.")
            grant = reply.json()
            self._token, seconds = grant["access_token"], float(grant.get("expires_in") or "inf")
        except (httpx.HTTPError, ValueError, KeyError) as error:
            raise UnavailableError(f"{host} could not be asked for a token: {error}") from error
        self._good_until = time.monotonic() + seconds - MARGIN_SECONDS
        if "refresh_token" in self._form:
            self._form["refresh_token"] = grant.get("refresh_token", self._form["refresh_token"])
