"""`grounded models fetch`."""

from typing import Annotated

import typer

from grounded.cli.ollama import prepare

commands = typer.Typer()
model_commands = typer.Typer(help="Set up the local models.", no_args_is_help=True)
commands.add_typer(model_commands, name="models")


@model_commands.command()
def fetch(
    ollama: Annotated[bool, typer.Option(help="Also get the chat model, if Ollama is running.")] = True,
) -> None:
    """Download and convert the configured models. After this, nothing needs the network."""
    from rich.console import Console

    from grounded.app.settings import load_settings
    from grounded.app.wiring import local_models
    from grounded.core.errors import UnavailableError
    from grounded.platform.ollama.chat import OllamaServer

    settings = load_settings()
    models = local_models(settings).in_use()
    for number, (role, model) in enumerate(models.items(), start=1):
        with Console(stderr=True).status(f"Downloading and converting {model.name} ({number} of {len(models)})"):
            model.load()
        typer.echo(f"{role}: {model.health().detail}")
    if not ollama or not models:
        return
    try:
        OllamaServer(settings.ollama_url).has(settings.ollama_model)
    except UnavailableError as error:
        typer.echo(f"No chat model was fetched, so answers will be quoted. {error}")
    else:
        prepare()
