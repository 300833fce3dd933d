"""What the administrator's files give each workspace: its own settings and its channels."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError

from grounded.app.settings import Settings, load_environment
from grounded.core.callers import DEFAULT_WORKSPACE
from grounded.core.errors import InvalidInputError
from grounded.core.faults import describe_faults
from grounded.inbox.channels.specs import ChannelSpec, read_specs, with_secrets
from grounded.verdict.types import Strictness

# These act on, or were fitted to, one team's systems and documents. In the environment they are those of `default`.
NOT_INHERITED = {"tools_file": None, "calibration_file": None, "handoff_notify": None, "sample_tools": False}


class OwnSettings(BaseModel):
    """A table of the workspaces file. Each key is the setting of that name."""

    model_config = ConfigDict(extra="forbid")

    strictness: Strictness | None = None
    calibration_file: Path | None = None
    tools_file: Path | None = None
    sample_tools: bool | None = None
    handoff_notify: SecretStr | None = None
    retention_days: float | None = Field(default=None, gt=0)


class WorkspaceFiles:
    def __init__(self, settings: Settings, workspaces: Collection[str]) -> None:
        self._settings = settings
        self._channels = read_specs(settings.channels_file, load_environment(), workspaces)
        self._own = _read(settings.workspaces_file, workspaces) if settings.workspaces_file else {}

    def settings_of(self, workspace: str) -> Settings:
        changes: dict[str, Any] = {} if workspace == DEFAULT_WORKSPACE else NOT_INHERITED
        return self._settings.model_copy(update=changes | self._own.get(workspace, {}))

    def channels_of(self, workspace: str) -> dict[str, ChannelSpec]:
        return {name: spec for name, spec in self._channels.items() if spec.workspace == workspace}


def _read(path: Path, workspaces: Collection[str]) -> dict[str, dict[str, Any]]:
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InvalidInputError(f"The workspaces file {path} cannot be read as UTF-8 TOML: {error}") from error
    found = {}
    for workspace, table in tables.items():
        if workspace not in workspaces:
            raise InvalidInputError(f"{path} names {workspace}, which is no workspace. Add it, or take it out.")
        try:
            own = OwnSettings.model_validate(with_secrets(table, load_environment()))
        except ValueError as error:
            cause = describe_faults(error) if isinstance(error, ValidationError) else error
            raise InvalidInputError(f"In {path}, the workspace {workspace} is wrong. {cause}") from None
        given = {name: value for name, value in own if value is not None}
        found[workspace] = {
            name: path.parent / each if isinstance(each, Path) else each for name, each in given.items()
        }
    return found
