"""Which hosts this server answers for, and which pages may call it."""

from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from grounded.core.errors import ForbiddenError, InvalidInputError

HOW_TO_ADD = "Add one with `grounded user add NAME --role admin`."
HOW_TO_ALLOW = "If that is this server's own name, add it to GROUNDED_ALLOWED_HOSTS."


def host_names(listed: str) -> frozenset[str]:
    """Reads a list that is separated by commas. A scheme or a port, which people tend to include, is dropped."""
    return frozenset(_host_name(entry) for entry in listed.replace(",", " ").split()) - {""}


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def require_account_beyond_loopback(host: str, allowed_hosts: str, *, accounts_exist: bool) -> None:
    """Without accounts every caller is an admin, so nobody else may be able to call, directly or through a proxy."""
    beyond = sorted(name for name in {host, *host_names(allowed_hosts)} if not is_loopback(name))
    if beyond and not accounts_exist:
        raise InvalidInputError(
            f"There is no account, so whoever reaches {beyond[0] or 'this machine'} would be an admin. {HOW_TO_ADD}"
        )


def check_local(client_host: str) -> None:
    """Catches a proxy in front of a server with no accounts, if the proxy says whom it speaks for."""
    if _address(client_host) and not is_loopback(client_host):
        raise ForbiddenError(f"There is no account, so this server answers only its own machine. {HOW_TO_ADD}")


def check_host(headers: Headers, allowed: Collection[str]) -> None:
    """Stops a site whose name was pointed at this machine. An address cannot be pointed anywhere, so it passes."""
    name = _host_name(headers.get("Host", ""))
    if not (name in allowed or is_loopback(name) or _address(name)):
        raise ForbiddenError(f"This server does not answer for the host {name!r}. {HOW_TO_ALLOW}")


def check_origin(headers: Headers, allowed: Collection[str]) -> None:
    """Stops another site's page, another port's too, from acting with the browser's cookie or its place on loopback."""
    origin = headers.get("Origin")
    site = headers.get("Sec-Fetch-Site")
    if site in ("cross-site", "same-site"):
        raise ForbiddenError("Requests from another site's pages are not accepted.")
    if origin is None or origin.partition("://")[2].lower() == headers.get("Host", "").lower():
        return
    # A proxy may have replaced the Host header.
    if _host_name(origin) not in allowed:
        raise ForbiddenError(f"Requests from pages of {origin} are not accepted. {HOW_TO_ALLOW}")


def _host_name(location: str) -> str:
    try:
        return urlsplit(location if "//" in location else f"//{location}").hostname or ""
    except ValueError:
        return ""


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
