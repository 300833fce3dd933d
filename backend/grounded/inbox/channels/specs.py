"""Channels as an administrator declares them in the channels file."""

import re
import tomllib
from collections.abc import Collection, Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, FilePath, SecretStr, TypeAdapter, ValidationError

from grounded.core.callers import DEFAULT_WORKSPACE
from grounded.core.errors import InvalidInputError
from grounded.core.faults import describe_faults
from grounded.inbox.channels.mail import ADDRESS
from grounded.inbox.channels.unconnected import UNCONNECTED
from grounded.platform.http.origins import is_loopback

_SECRET = re.compile(r"\$\{([A-Za-z_]\w*)\}")


def _url_of(*schemes: str) -> AfterValidator:
    def checked(url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
            raise ValueError(f"it should start with {' or '.join(f'{scheme}://HOST' for scheme in schemes)}")
        if parts.password:
            raise ValueError("it cannot hold a password, which has a key of its own")
        if parts.scheme == "http" and not is_loopback(parts.hostname):
            raise ValueError("only a loopback address may go without TLS")
        return url

    return AfterValidator(checked)


WebUrl = Annotated[str, _url_of("https", "http")]


class StrictSpec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class OAuthSpec(StrictSpec):
    token_url: WebUrl
    client_id: str
    client_secret: SecretStr
    refresh_token: SecretStr | None = None
    scope: str | None = None

    def form(self) -> dict[str, str]:
        given = ((name, value) for name, value in self if value and name != "token_url")
        return {name: value.get_secret_value() if isinstance(value, SecretStr) else value for name, value in given}


class CommonSpec(StrictSpec):
    workspace: str = DEFAULT_WORKSPACE
    since: date | None = None
    """Where the first connection starts. Default: now."""


class MailboxSpec(CommonSpec):
    kind: Literal["mailbox"]
    address: str = Field(pattern=f"^{ADDRESS.pattern}$")
    display_name: str = Field(default="", pattern=r"^[^\r\n]*$")
    imap_url: Annotated[str, _url_of("imaps", "imap")] | None = None
    smtp_url: Annotated[str, _url_of("smtps", "smtp")]
    password: SecretStr | None = None
    oauth: OAuthSpec | None = None
    sent_folder: str | None = None
    ca_file: FilePath | None = None
    poll_seconds: float = Field(default=15, gt=0)


class ZendeskSpec(CommonSpec):
    kind: Literal["zendesk"]
    url: WebUrl
    client_id: str
    client_secret: SecretStr
    private_notes: bool = False
    poll_seconds: float = Field(default=30, gt=0)


ChannelSpec = MailboxSpec | ZendeskSpec
_SPEC: TypeAdapter[ChannelSpec] = TypeAdapter(Annotated[ChannelSpec, Field(discriminator="kind")])


def read_specs(
    path: Path | None, environment: Mapping[str, str], workspaces: Collection[str]
) -> dict[str, ChannelSpec]:
    if path is None:
        return {}
    try:
        declared = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InvalidInputError(f"The channels file {path} cannot be read as UTF-8 TOML: {error}") from error
    specs = {}
    for name, table in declared.items():
        try:
            specs[name] = _spec(name, with_secrets(table, environment), workspaces)
        except ValueError as error:
            cause = describe_faults(error) if isinstance(error, ValidationError) else error
            raise InvalidInputError(f"In {path}, the channel {name} is wrong. {cause}") from None
    return specs


def _spec(name: str, table: Any, workspaces: Collection[str]) -> ChannelSpec:
    if name in UNCONNECTED or not re.fullmatch(r"[\w-]+", name):
        raise ValueError(f"Name it with letters, digits and dashes, and not {' or '.join(UNCONNECTED)}.")
    spec = _SPEC.validate_python(table)
    if spec.workspace not in workspaces:
        raise ValueError(f"There is no workspace called {spec.workspace}.")
    return spec


def with_secrets(value: Any, environment: Mapping[str, str]) -> Any:
    def secret(placeholder: re.Match[str]) -> str:
        if not environment.get(placeholder[1]):
            raise ValueError(f"Set {placeholder[1]} in the server's environment.")
        return environment[placeholder[1]].strip()

    if isinstance(value, dict):
        return {key: with_secrets(item, environment) for key, item in value.items()}
    return _SECRET.sub(secret, value) if isinstance(value, str) else value
