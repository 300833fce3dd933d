"""What the built-in tools share: they are pure functions of their arguments."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import JsonValue

from grounded.approvals.types import Arguments, Situation, StrictArguments, SuggestedCall, ToolOutcome

Schema = TypeVar("Schema", bound=StrictArguments)


@dataclass(frozen=True)
class BuiltinTool(Generic[Schema]):
    name: str
    description: str
    schema: type[Schema]
    compute: Callable[[Schema], dict[str, JsonValue]]
    suggest: Callable[[Situation], SuggestedCall | None]
    timeout_seconds: float = 0
    reply: str | None = None

    def preview(self, arguments: Arguments) -> None:
        return None

    def run(self, arguments: Arguments) -> ToolOutcome:
        return ToolOutcome(status="executed", result=self.compute(self.schema.model_validate(arguments)))
