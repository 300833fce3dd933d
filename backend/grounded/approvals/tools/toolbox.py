"""The allowlist: a tool that is not here cannot be proposed or run."""

from collections.abc import Iterator, Sequence

from pydantic import ValidationError

from grounded.approvals.tools.escalation import CREATE_ESCALATION_SUMMARY
from grounded.approvals.tools.sdk_versions import CHECK_SDK_VERSION
from grounded.approvals.tools.trace_headers import INSPECT_TRACE_HEADERS
from grounded.approvals.types import SEND_REPLY, Arguments, Situation, SuggestedCall, Tool, ToolInfo
from grounded.core.errors import InvalidInputError
from grounded.core.faults import describe_faults

SAMPLE_TOOLS: tuple[Tool, ...] = (CHECK_SDK_VERSION, INSPECT_TRACE_HEADERS)


class Toolbox:
    def __init__(self, team_tools: Sequence[Tool] = ()) -> None:
        self._tools: dict[str, Tool] = {}
        for tool in (*SAMPLE_TOOLS, CREATE_ESCALATION_SUMMARY, *team_tools):
            if self._tools.setdefault(tool.name, tool) is not tool or tool.name == SEND_REPLY:
                raise InvalidInputError(f"Two tools are called {tool.name}. Rename the one in the tools file.")

    def describe(self) -> tuple[ToolInfo, ...]:
        return tuple(
            ToolInfo(name=tool.name, description=tool.description, parameters=tool.schema.model_json_schema())
            for tool in self._tools.values()
        )

    def get(self, name: str) -> Tool:
        if name not in self._tools:
            raise InvalidInputError(f"No tool is called {name!r}. The tools are {', '.join(self._tools)}.")
        return self._tools[name]

    def suggest(self, situation: Situation) -> Iterator[tuple[Tool, SuggestedCall]]:
        for tool in self._tools.values():
            if suggestion := tool.suggest(situation):
                yield tool, suggestion


def check_arguments(tool: Tool, arguments: Arguments) -> Arguments:
    """The arguments with their defaults filled in."""
    try:
        return tool.schema.model_validate(arguments).model_dump(by_alias=True, exclude_none=True)
    except ValidationError as error:
        raise InvalidInputError(f"The arguments do not fit {tool.name}. {describe_faults(error)}") from None
