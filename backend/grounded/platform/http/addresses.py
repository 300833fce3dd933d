"""The address of a service that an administrator configures."""

from base64 import b64encode
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote_to_bytes, urlsplit

from grounded.platform.http.origins import is_loopback


@dataclass(frozen=True)
class ServiceAddress:
    """Clients quote their URL in errors, so credentials are taken out of it and travel in a header."""

    url: str
    headers: dict[str, str] = field(repr=False)

    @classmethod
    def of(cls, configured: str) -> Self:
        # Not `urlsplit`, which would take a password's unescaped "/", "?" or "#" for the end of the host.
        before, at, location = configured.rpartition("@")
        if not at:
            return cls(configured, {})
        scheme, separator, credentials = before.partition("://") if "://" in before else ("", "", before)
        name, _, password = credentials.partition(":")
        encoded = b64encode(unquote_to_bytes(f"{name}:{password}")).decode()
        return cls(scheme + separator + location, {"Authorization": f"Basic {encoded}"})


def may_use_proxy(url: str) -> bool:
    """To a proxy, loopback means its own machine."""
    return not is_loopback(urlsplit(url).hostname or "")
