"""Every setting, read here and nowhere else."""

import os
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_cache_path, user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from grounded.core.errors import InvalidInputError
from grounded.core.values import id_of
from grounded.verdict.types import Strictness

PREFIX = "GROUNDED_"
APP_NAME = "grounded-support"
LOCAL_URL = "http://127.0.0.1:8010"
SHIPPED = "shipped"
ENV_FILE = ".env"
ENV_FILE_ENCODING = "utf-8-sig"


class Settings(BaseSettings):
    """`.env.example` explains each field."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=ENV_FILE,
        env_file_encoding=ENV_FILE_ENCODING,
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    data_dir: Path = user_data_path(APP_NAME)
    cache_dir: Path = user_cache_path(APP_NAME)
    database_url: SecretStr | None = None
    chroma_url: str | None = None
    watch_folders: bool = False

    workspace: str | None = None
    workspaces_file: Path | None = None

    embedding_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    reranker_model: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    message_model: str = SHIPPED
    reader_model: str = SHIPPED
    entailment_model: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    onnx: bool = True

    rerank: bool = True
    vector_weight: float = Field(default=0.55, ge=0, le=1)
    strictness: Strictness = "balanced"
    calibration_file: Path | None = None

    ollama_url: str = "http://127.0.0.1:11434"
    ollama_model: str = "qwen2.5:3b"
    ollama_timeout_seconds: float = Field(default=60, gt=0)

    sample_tools: bool = False
    tools_file: Path | None = None
    proposal_minutes: float = Field(default=15, gt=0)

    channels_file: Path | None = None
    handoff_notify: SecretStr | None = None
    public_url: str = LOCAL_URL

    allowed_hosts: str = ""
    session_hours: float = Field(default=12, gt=0)
    requests_per_minute: int = Field(default=600, gt=0)
    question_queue: int = Field(default=64, gt=0)
    retention_days: float | None = Field(default=None, gt=0)

    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    oidc_groups: str = ""
    oidc_groups_claim: str = "groups"
    oidc_scopes: str | None = None
    passwords: bool = True

    @field_validator("reader_model")
    @classmethod
    def _without_flan(cls, name: str) -> str:
        """Release 0.1.0 offered flan-t5 as its larger reader. That is now the shipped one."""
        return SHIPPED if "flan-t5" in name.casefold() else name

    def apart(self, data_dir: Path) -> "Settings":
        """The same models and thresholds on a record of its own, away from the team's servers and tools."""
        shared = ("database_url", "chroma_url", "tools_file", "channels_file", "handoff_notify", "oidc_issuer")
        unset = dict.fromkeys((*shared, "workspace", "workspaces_file"))
        return self.model_copy(update={"data_dir": data_dir, "passwords": True, **unset})

    def environment(self) -> dict[str, str]:
        """The variables under which a process in another folder has exactly these settings."""
        inherited = {name: value for name, value in os.environ.items() if not name.upper().startswith(PREFIX)}
        return inherited | {f"{PREFIX}{name.upper()}": _as_text(value) for name, value in self if value is not None}

    @property
    def relay_path(self) -> Path:
        """Where a server with these very settings answers `grounded ask`, for any of its workspaces."""
        return self.cache_dir / "servers" / id_of(*(_as_text(value) for name, value in self if name != "workspace"))


def _as_text(value: object) -> str:
    if isinstance(value, SecretStr):
        return value.get_secret_value()
    return str(value.resolve() if isinstance(value, Path) else value)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"{PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise InvalidInputError("A setting is wrong. " + "; ".join(faults)) from error


def load_environment() -> dict[str, str]:
    """Every variable, with or without the prefix. The team's own tools take their secrets from here."""
    from_file = dotenv_values(ENV_FILE, encoding=ENV_FILE_ENCODING)
    return {name: value for name, value in from_file.items() if value is not None} | dict(os.environ)
