"""`grounded ollama prepare`."""

import typer

commands = typer.Typer()
ollama_commands = typer.Typer(help="Set up the chat model that words answers.", no_args_is_help=True)
commands.add_typer(ollama_commands, name="ollama")


@ollama_commands.command()
def prepare() -> None:
    """Pull the configured model. Where that fails, import a small stand-in from Hugging Face."""
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    from grounded.app.settings import load_settings
    from grounded.core.errors import UnavailableError
    from grounded.platform.ollama.chat import OllamaServer
    from grounded.platform.ollama.models import STAND_IN_REPOSITORY, import_smollm, pull

    settings = load_settings()
    server, model = OllamaServer(settings.ollama_url), settings.ollama_model
    if not server.has(model):
        typer.echo(f"Pulling {model} into Ollama.")
        try:
            columns = (*Progress.get_default_columns(), DownloadColumn())
            with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
                bar = progress.add_task("Pulling", total=None)
                for step in pull(server, model):
                    progress.update(bar, total=step.total, completed=step.completed)
        except UnavailableError as error:
            typer.echo(f"{model} could not be pulled. {error}\nImporting {STAND_IN_REPOSITORY} instead.")
            import_smollm(server)
            typer.echo(f"SmolLM2-360M words the answers. It is a small stand-in: run this again to get {model}.")
            return
    typer.echo(f"{model} words the answers.")
