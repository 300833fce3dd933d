"""`grounded eval` on a help desk's export."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from grounded.cli.history import name_faults, read_export, work_through
from grounded.cli.session import open_session
from grounded.core.callers import COMMAND_LINE
from grounded.core.errors import InvalidInputError

if TYPE_CHECKING:
    from grounded.app.workspace import Workspace
    from grounded.desk import ColumnChoice

WAITING_SECONDS = 0.5


def run_trial(path: Path, choice: "ColumnChoice", most: int, out: Path, *, forced: bool) -> None:
    """It is the Trial page's trial, so it can be rated there, and a server goes on with it after an interruption."""
    from grounded.desk import page_of
    from grounded.evaluation.sheet import write_trial_sheet

    with open_session() as workspace:
        export = read_export(workspace, path, choice)
        if "expect" in map(str.casefold, export.columns) and not forced:
            raise InvalidInputError(f"{path}: To be graded by its marks, it must be CSV with a `question` column.")
        started = workspace.trials.start([export], most, COMMAND_LINE)
        name_faults(started.files[0])
        if started.trial is None:
            raise InvalidInputError(f"{path}: No ticket could be read from it.")
        work_through(_steps(workspace, started.trial.id), "Drafting", started.trial.drawn)
        report = workspace.trials.report(started.trial.id)
        tickets = workspace.trials.tickets(started.trial.id, changed=False, limit=most).items
    (out / "trial.html").write_text(page_of(report), encoding="utf-8")
    for section in report.sections:
        typer.echo("\n".join([section.title, f"  {section.text}", *("  " + " | ".join(row) for row in section.rows)]))
    typer.echo(f"The report is {out / 'trial.html'}, and the drafts are in {write_trial_sheet(tickets, out)}.")
    typer.echo("Rate the drafts on the workbench's Trial page.")


def _steps(workspace: "Workspace", trial_id: str) -> Iterator[int]:
    """A running server takes some of the tickets."""
    counted = 0
    while (trial := workspace.trials.get(trial_id)).status == "running":
        yield trial.run - counted
        counted = trial.run
        if not workspace.trial_runner.run_next(trial_id):
            time.sleep(WAITING_SECONDS)
