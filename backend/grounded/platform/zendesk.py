"""Calls to Zendesk's API: its tokens, its rate limit and its paging."""

import time
from collections.abc import Iterator, Mapping
from functools import cached_property
from ssl import SSLContext
from typing import Any

import httpx

from grounded.core.errors import ConflictError, InvalidInputError, NotFoundError, UnavailableError
from grounded.platform.oauth import Tokens

TIMEOUT_SECONDS = 20
PATIENCE_SECONDS = 60
ATTEMPTS = 4
PAGE_SIZE = 100

Json = dict[str, Any]


class UnansweredError(UnavailableError):
    """The call went out and no clear reply came, so a change may have been made."""


class Zendesk:
    def __init__(self, url: str, client_id: str, client_secret: str) -> None:
        self.url = httpx.URL(url)
        form = {"client_id": client_id, "client_secret": client_secret, "scope": "read write"}
        self._tokens = Tokens(str(self.url.join("/oauth/tokens")), form)
        self._quiet_until = 0.0

    def get(self, path: str, query: Mapping[str, Any] | None = None, patience: float = PATIENCE_SECONDS) -> Json:
        return self._call("GET", path, patience, params=query)

    def put(self, path: str, body: Json, patience: float = PATIENCE_SECONDS) -> Json:
        return self._call("PUT", path, patience, json=body)

    def pages(
        self, path: str, query: Mapping[str, Any] | None = None, patience: float = PATIENCE_SECONDS
    ) -> Iterator[Json]:
        page = self.get(path, {"page[size]": PAGE_SIZE, **(query or {})}, patience)
        yield page
        while page.get("meta", {}).get("has_more"):
            page = self.get(page["links"]["next"], patience=patience)
            yield page

    def holds(self, url: httpx.URL) -> bool:
        return (url.scheme, url.host, url.port) == (self.url.scheme, self.url.host, self.url.port)

    def _call(self, method: str, path: str, patience: float, **options: Any) -> Json:
        """Only a 401 or a 429 is repeated: either says that nothing was done."""
        url = self.url.join("/api/v2/").join(path)
        if not self.holds(url):
            raise UnavailableError(f"Zendesk named a page on {url.host}, which is not given its token.")
        for _ in range(ATTEMPTS):
            wait = self._quiet_until - time.monotonic()
            if wait > patience:
                raise UnavailableError(f"Zendesk's rate limit is reached for another {wait:.0f} seconds.")
            time.sleep(max(wait, 0))
            reply = self._request(method, url, **options)
            if reply.status_code == httpx.codes.UNAUTHORIZED:
                self._tokens.forget()
            elif reply.status_code == httpx.codes.TOO_MANY_REQUESTS:
                asked = reply.headers.get("Retry-After", "")
                self._quiet_until = time.monotonic() + (int(asked) if asked.isdecimal() else PATIENCE_SECONDS)
            else:
                return _body(reply)
        raise UnavailableError(f"Zendesk keeps answering {reply.status_code} {reply.reason_phrase}.")

    def _request(self, method: str, url: httpx.URL, **options: Any) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self._tokens.current()}"}
        try:
            return httpx.request(
                method, url, headers=headers, timeout=TIMEOUT_SECONDS, verify=self._tls, trust_env=False, **options
            )
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise UnavailableError(f"{url.host} cannot be reached: {error}") from error
        except httpx.HTTPError as error:
            raise UnansweredError(f"Zendesk's reply was lost: {error or type(error).__name__}") from error

    @cached_property
    def _tls(self) -> SSLContext:
        return httpx.create_ssl_context()


def _body(reply: httpx.Response) -> Json:
    said = f"Zendesk answered {reply.status_code} {reply.reason_phrase}"
    match reply.status_code:
        case httpx.codes.FORBIDDEN:
            raise UnavailableError(f"{said}. The OAuth client must belong to an admin.")
        case httpx.codes.NOT_FOUND:
            raise NotFoundError(f"{said} for {reply.url.path}.")
        case httpx.codes.CONFLICT:
            raise ConflictError(f"{said}: the ticket was changed meanwhile.")
    if reply.is_client_error:
        raise InvalidInputError(f"{said}: {reply.text[:300]}")
    try:
        body: Json = reply.raise_for_status().json()
    except (httpx.HTTPStatusError, ValueError) as error:
        raise UnansweredError(f"{said}, and no data.") from error
    return body
