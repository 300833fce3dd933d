"""An HTTP tool as an administrator declares it in the tools file."""

import json
import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, JsonValue, create_model, field_validator, model_validator

from grounded.approvals.types import Situation, StrictArguments, SuggestedCall

# One pattern finds both kinds, so that what is put in for one can never be read as the other.
PLACEHOLDER = re.compile(r"\$\{(?P<secret>[A-Za-z_]\w*)\}|\{(?P<argument>[A-Za-z_]\w*)\}", re.ASCII)
SITUATION_FIELDS = ("question", "handoff")
TYPES = {"string": str, "integer": int, "number": float, "boolean": bool}

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,63}$")]
HeaderName = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")]
HeaderValue = Annotated[str, Field(pattern=r"^[!-~]([ -~]*[!-~])?$")]


class Declared(BaseModel):
    """A misspelt key is an error: `rehersal = true` must not leave a tool live."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class ArgumentSpec(Declared):
    type: Literal["string", "integer", "number", "boolean"] = "string"
    description: str = ""
    pattern: re.Pattern[str] | None = None
    max_length: int = Field(default=200, gt=0)
    minimum: float | None = None
    maximum: float | None = None
    default: str | int | float | bool | None = None

    @model_validator(mode="after")
    def _limits_fit_the_type(self) -> Self:
        for_text = {"pattern", "max_length"} if self.type != "string" else set()
        for_numbers = {"minimum", "maximum"} if self.type not in ("integer", "number") else set()
        if misplaced := self.model_fields_set & (for_text | for_numbers):
            raise ValueError(f"{min(misplaced)} does not apply to an argument of type {self.type}")
        return self

    def field(self, name: str) -> tuple[Any, Any]:
        limits: dict[str, Any] = {"ge": self.minimum, "le": self.maximum}
        if self.type == "string":
            limits = {"max_length": self.max_length, "pattern": self.pattern and f"^(?:{self.pattern.pattern})$"}
        elif self.type == "number":
            limits["allow_inf_nan"] = False
        default = ... if self.default is None else self.default
        return TYPES[self.type], Field(
            default, alias=name, description=self.description, validate_default=True, **limits
        )

    def read(self, text: str) -> JsonValue:
        """Text from a question as a value of this type. What cannot be read is left for the schema to refuse."""
        if self.type == "string":
            return text[: self.max_length] if self.pattern is None else text
        try:
            value: JsonValue = json.loads(text)
        except ValueError:
            return text
        return value


class SuggestSpec(Declared):
    pattern: re.Pattern[str] | None = None
    when_handed_off: bool = False
    arguments: dict[str, str] = Field(default_factory=dict)
    reason: str

    @field_validator("pattern")
    @classmethod
    def _ignore_case(cls, pattern: re.Pattern[str]) -> re.Pattern[str]:
        return re.compile(pattern.pattern, re.IGNORECASE)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not (self.pattern or self.when_handed_off):
            raise ValueError("give a pattern, when_handed_off, or both")
        if unknown := placeholders(list(self.arguments.values()), "argument") - {*SITUATION_FIELDS, *self.groups}:
            raise ValueError(f"{{{min(unknown)}}} is neither question, handoff nor a group of the pattern")
        return self

    @property
    def groups(self) -> set[str]:
        return set(self.pattern.groupindex) if self.pattern else set()


class HttpToolSpec(Declared):
    name: Name
    description: str
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
    url: str = Field(pattern=r"^[!-~]+$")
    headers: dict[HeaderName, HeaderValue] = Field(default_factory=dict)
    body: dict[str, JsonValue] | None = None
    arguments: dict[Name, ArgumentSpec] = Field(default_factory=dict)
    timeout_seconds: float = Field(default=10, gt=0, le=120)
    rehearsal: bool = False
    suggest: SuggestSpec | None = None
    reply: str | None = Field(default=None, min_length=1, max_length=2000)

    @field_validator("url")
    @classmethod
    def _has_a_fixed_host(cls, url: str) -> str:
        parts = urlsplit(url)
        if "{" in parts.netloc or "@" in parts.netloc:
            raise ValueError("the host must be fixed, with no placeholder and no password")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or "#" in url:
            raise ValueError("it should look like https://host/path, with no #fragment")
        return url

    @model_validator(mode="after")
    def _placeholders_are_declared(self) -> Self:
        if placeholders(dict(self.headers), "argument"):
            raise ValueError("a header can hold a ${SECRET} but no {argument}")
        used = placeholders([self.url, self.body], "argument")
        if undeclared := used - set(self.arguments):
            raise ValueError(f"{{{min(undeclared)}}} is not among the arguments")
        if unused := set(self.arguments) - used:
            raise ValueError(f"neither the url nor the body uses the argument {min(unused)}")
        if self.suggest:
            given = {*self.suggest.arguments, *self.suggest.groups}
            required = {name for name, argument in self.arguments.items() if argument.default is None}
            if missing := required - given:
                raise ValueError(f"suggest gives no value for the argument {min(missing)}")
        return self

    @property
    def secret_names(self) -> set[str]:
        return placeholders([self.url, dict(self.headers), self.body], "secret")

    def argument_schema(self) -> type[StrictArguments]:
        # The fields are numbered and reached by alias, because pydantic reserves names such as `schema` and `json`.
        fields: dict[str, Any] = {
            f"argument_{number}": argument.field(name) for number, (name, argument) in enumerate(self.arguments.items())
        }
        return create_model(self.name, __base__=StrictArguments, **fields)

    def suggestion(self, situation: Situation) -> SuggestedCall | None:
        rule = self.suggest
        if rule is None or (rule.when_handed_off and not situation.open_requests):
            return None
        found = rule.pattern.search(situation.question) if rule.pattern else None
        if rule.pattern and not found:
            return None
        groups = {name: text for name, text in found.groupdict().items() if text} if found else {}
        known = {"question": situation.question, "handoff": situation.handoff, **groups}
        texts = groups | {
            name: PLACEHOLDER.sub(lambda match: known.get(match["argument"], ""), template)
            for name, template in rule.arguments.items()
        }
        arguments = {name: argument.read(texts[name]) for name, argument in self.arguments.items() if name in texts}
        return SuggestedCall(arguments=arguments, reason=rule.reason)


def placeholders(template: JsonValue, kind: Literal["argument", "secret"]) -> set[str]:
    if isinstance(template, str):
        return {match[kind] for match in PLACEHOLDER.finditer(template) if match[kind]}
    if isinstance(template, dict):
        return placeholders(list(template.values()), kind)
    if isinstance(template, list):
        return {name for item in template for name in placeholders(item, kind)}
    return set()
