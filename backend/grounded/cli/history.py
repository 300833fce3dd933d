"""`grounded import`."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grounded.cli.session import open_session
from grounded.core.callers import COMMAND_LINE
from grounded.core.errors import InvalidInputError

if TYPE_CHECKING:
    from grounded.app.workspace import Workspace
    from grounded.desk import ColumnChoice, Export, ExportSummary, ImportedFile

READ_AT_ONCE = 250
MOST_ROWS_NAMED = 50

commands = typer.Typer()

SubjectColumn = Annotated[str | None, typer.Option(help="The column of subjects, if it is not recognised.")]
MessageColumn = Annotated[str | None, typer.Option(help="The column of customers' messages.")]
ReplyColumn = Annotated[str | None, typer.Option(help="The column of the team's replies.")]


@commands.command("import")
def import_history(
    files: Annotated[list[Path] | None, typer.Argument(help="Exports, as CSV, XLSX, JSON or mbox.")] = None,
    channel: Annotated[str | None, typer.Option(help="A connected channel, whose past is read.")] = None,
    days: Annotated[int, typer.Option(min=1, max=3660, help="How far back the channel is read.")] = 365,
    subject: SubjectColumn = None,
    message: MessageColumn = None,
    reply: ReplyColumn = None,
    read: Annotated[
        int, typer.Option(min=0, help="How many of the most frequent questions to read now. A server reads the rest.")
    ] = READ_AT_ONCE,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Turn solved tickets and macros into suggestions. Exits with 1 if a file could not be used."""
    from grounded.desk import ColumnChoice, FinishedImport

    if not files and not channel:
        raise InvalidInputError("Name the files to import, or a --channel.")
    choice = ColumnChoice(subject=subject, message=message, reply=reply)
    with open_session() as workspace:
        suggestions = workspace.suggestions
        taken = [suggestions.take(read_export(workspace, path, choice), COMMAND_LINE) for path in files or ()]
        if channel:
            taken.append(suggestions.take(workspace.channel_history.export(channel, days), COMMAND_LINE))
        work_through(suggestions.sorting.steps(), "Sorting tickets", suggestions.backlog().pending)
        unread = min(read, suggestions.backlog().pending)
        work_through(islice(suggestions.reading.steps(), read), "Reading questions", unread)
        report = FinishedImport(**dict(suggestions.backlog()), files=taken)
    if as_json:
        typer.echo(report.model_dump_json())
    else:
        for file in taken:
            typer.echo(_described(file))
            name_faults(file)
        waiting, answered = report.totals["waiting"], report.totals["answered"]
        typer.echo(f"Waiting on the Suggestions page: {waiting:,}. Already answered by the documents: {answered:,}.")
        if report.unusable:
            typer.echo(f"Questions whose replies hold nothing for other customers: {report.unusable:,}.")
        if report.pending:
            typer.echo(f"Less frequent questions that a running server will read: {report.pending:,}.")
    raise typer.Exit(int(any(file.problem for file in taken)))


def read_export(workspace: "Workspace", path: Path, choice: "ColumnChoice") -> "Export":
    from grounded.desk import LARGEST_EXPORT, Export

    try:
        with path.open("rb") as file:
            return workspace.export_reader.read(path.name, file.read(LARGEST_EXPORT + 1), choice)
    except OSError as error:
        return Export(path.name, {}, problem=f"{error.strerror}.")


def name_faults(file: "ExportSummary") -> None:
    for row in file.broken[:MOST_ROWS_NAMED]:
        typer.echo(f"{file.name}, {row.place.lower()}: {row.cause}", err=True)
    if unnamed := len(file.broken[MOST_ROWS_NAMED:]):
        typer.echo(f"{file.name}: {unnamed:,} more rows are broken.", err=True)
    if file.problem:
        hint = f" Choose --message and --reply from: {_listed(file.columns)}." if file.columns else ""
        typer.echo(f"{file.name}: {file.problem}{hint}", err=True)


def work_through(steps: Iterable[int], description: str, total: int) -> None:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as display:
        task = display.add_task(description, total=total)
        for done in steps:
            display.advance(task, done)


def _described(file: "ImportedFile") -> str:
    counts = {
        "tickets": file.tickets,
        "macros": file.macros,
        "imported before": file.known,
        "unsolved or without a reply": file.unanswered,
        "broken": len(file.broken),
    }
    return f"{file.name}: {', '.join(f'{name} {count:,}' for name, count in counts.items() if count) or 'nothing'}."


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names))
