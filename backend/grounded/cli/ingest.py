"""`grounded ingest` and `grounded reindex`."""

from pathlib import Path
from typing import Annotated

import typer

from grounded.cli.progress import progress_bar
from grounded.cli.session import open_session

commands = typer.Typer()

AsJson = Annotated[bool, typer.Option("--json", help="Print the report as JSON.")]


@commands.command()
def ingest(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders, or the URL of a help centre.")],
    as_json: AsJson = False,
    internal: Annotated[
        bool | None, typer.Option("--internal/--public", help="Keep these documents from customers, or lift that mark.")
    ] = None,
    base_url: Annotated[str | None, typer.Option(help="Where the articles are published, for citations.")] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(help="A pattern to leave out, as in .gitignore. Repeatable.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Keep the folders in step until Ctrl-C.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Drop the documents of these folders or sites.")] = False,
) -> None:
    """Add files, or sync folders and sites. A folder or a site remembers its options."""
    from grounded.cli.ingest_run import IngestRun, is_url, keep_in_step, print_report

    if "" in paths:
        raise typer.BadParameter("One is empty. For the current folder, give a dot.", param_hint="PATH")
    folders = [Path(path).resolve() for path in paths if Path(path).is_dir()]
    if watch and (remove or not folders):
        raise typer.BadParameter("It needs a folder to keep in step.", param_hint="--watch")
    if base_url and all(is_url(path) or Path(path).is_file() for path in paths):
        raise typer.BadParameter("It applies to a folder, and none is given.", param_hint="--base-url")
    with open_session(keeps_index=not watch) as workspace:
        run = IngestRun(workspace.library, workspace.finder, internal, base_url, ignore)
        reports = list(run.remove(paths) if remove else run.add(paths))
        print_report(reports, as_json)
        if watch:
            keep_in_step(run, folders, reports, as_json)
    if not watch and any(report.status == "failed" for report in reports):
        raise typer.Exit(1)


@commands.command()
def reindex(as_json: AsJson = False) -> None:
    """Embed the stored documents again and rebuild the indexes, as after a change of embedding model."""
    from grounded.cli.ingest_run import print_report
    from grounded.core.callers import COMMAND_LINE

    with open_session(keeps_index=True) as workspace, progress_bar() as on_progress:
        report = workspace.library.reindex(COMMAND_LINE, on_progress)
    print_report(report.files, as_json)
