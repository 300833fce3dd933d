"""`--workspace`, which every command takes, before or after its name."""

import os
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

FLAG = "--workspace"
VARIABLE = "GROUNDED_WORKSPACE"


def _work_in(context: typer.Context, workspace: str | None) -> None:
    """The flag is the setting by another name, so a command need do nothing to honour it."""
    if workspace is None:
        return
    if not workspace:
        raise typer.BadParameter("It is empty.")
    before = os.environ.get(VARIABLE)
    os.environ[VARIABLE] = context.meta[FLAG] = workspace
    context.call_on_close(lambda: os.environ.pop(VARIABLE) if before is None else os.environ.update({VARIABLE: before}))


WorkspaceFlag = Annotated[
    str | None,
    typer.Option(FLAG, metavar="ID", callback=_work_in, expose_value=False, help="The workspace to work in."),
]


class CommandsInWorkspaces(TyperGroup):
    """Hands its own flag down to every command that has none of that name."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        [flag] = (parameter for parameter in self.params if FLAG in parameter.opts)
        below = list(self.commands.values())
        for command in below:
            if isinstance(command, TyperGroup):
                below += command.commands.values()
            elif not any(FLAG in parameter.opts for parameter in command.params):
                command.params.append(flag)


def flagged(context: typer.Context) -> str | None:
    """What the flag named. The setting does not count, where it would change someone's rights unnoticed."""
    return context.meta.get(FLAG)
