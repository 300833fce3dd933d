"""`grounded train`."""

import logging
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from grounded.core.errors import InvalidInputError

commands = typer.Typer()


class Trained(StrEnum):
    READER = "reader"
    ROLES = "roles"
    ROLES_LITE = "roles-lite"
    GATES = "gates"


@commands.command()
def train(
    what: Trained,
    folders: Annotated[list[Path], typer.Argument(exists=True, file_okay=False, help="Folders of examples.")],
    out: Annotated[Path, typer.Option(dir_okay=False, help="The file to write. Progress is saved beside it.")],
    start_from: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Weights of the reader or of roles to train further."),
    ] = None,
) -> None:
    """Train a shipped model again. Only those who work on the project need this: see docs/models.md."""
    from grounded.app.settings import load_settings
    from grounded.app.wiring import local_models
    from grounded.evaluation.calibration import write_gates
    from grounded.evaluation.training import gates, reader, roles
    from grounded.evaluation.training.folders import Folders

    logging.basicConfig(format="%(message)s")
    logging.getLogger("grounded").setLevel(logging.INFO)
    settings, examples = load_settings(), Folders(folders)
    models = local_models(settings)
    if models.embedder is None:
        raise InvalidInputError("Training needs the models. Unset GROUNDED_EMBEDDING_MODEL.")
    if not (examples.set_aside() if what is Trained.GATES else examples).messages():
        raise InvalidInputError("These folders hold no examples. eval/training/README.md gives the layout.")
    match what:
        case Trained.READER:
            reader.train_reader(examples, models.embedder, out, start_from)
        case Trained.ROLES:
            roles.train_roles(examples, out, start_from)
        case Trained.ROLES_LITE:
            roles.train_lite(examples, out)
        case Trained.GATES:
            write_gates(list(gates.fit_gates(examples, settings, models)), out)
    typer.echo(f"Wrote {out}.")
