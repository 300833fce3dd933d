"""`grounded eval`."""

import shlex
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import TYPE_CHECKING, Annotated

import typer

from grounded.cli.history import MessageColumn, ReplyColumn, SubjectColumn
from grounded.cli.session import open_session
from grounded.cli.trial import run_trial
from grounded.core.errors import InvalidInputError

if TYPE_CHECKING:
    from grounded.evaluation.cases import Case
    from grounded.evaluation.report import Report

commands = typer.Typer()


@commands.command("eval")
def evaluate(
    questions: Annotated[
        Path | None, typer.Argument(help="Your own questions as CSV or JSONL, or a help desk's export for a trial.")
    ] = None,
    out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path("eval-report"),
    baseline: Annotated[
        Path | None, typer.Option(help="An earlier report.json. Resolving a smaller share fails the run.")
    ] = None,
    calibrate: Annotated[bool, typer.Option("--calibrate", help="Fit the thresholds to marked QUESTIONS.")] = False,
    quote_only: Annotated[bool, typer.Option("--quote-only", help="Leave out the wording by Ollama.")] = False,
    trial: Annotated[
        bool, typer.Option("--trial", help="Run a trial even on a file with a `question` column.")
    ] = False,
    most: Annotated[int, typer.Option(min=1, max=2000, help="How many tickets a trial draws.")] = 300,
    subject: SubjectColumn = None,
    message: MessageColumn = None,
    reply: ReplyColumn = None,
) -> None:
    """Measure the verdicts, on the samples or on your own questions. Exits with 1 on a false answer or a regression."""
    from grounded.desk import ColumnChoice
    from grounded.evaluation.case_files import holds_cases, read_cases
    from grounded.evaluation.report_files import write_report
    from grounded.evaluation.rules import failures, read_baseline
    from grounded.evaluation.run import SAMPLE_REPORT

    if questions and not (calibrate or baseline) and (trial or subject or message or not holds_cases(questions)):
        _make_folder(out)
        run_trial(questions, ColumnChoice(subject=subject, message=message, reply=reply), most, out, forced=trial)
        return
    cases = read_cases(questions) if questions else []
    if calibrate:
        _calibrate(cases, out)
        return
    baseline = baseline or (None if questions else SAMPLE_REPORT)
    earlier = read_baseline(baseline) if baseline else None
    _make_folder(out)

    report = _of_own(cases, out, with_model=not quote_only) if questions else _of_samples(with_model=not quote_only)
    if report is None:
        return
    path = write_report(report, out, shlex.join(["grounded", *sys.argv[1:]]))
    for name, share in report.figures.items():
        typer.echo(f"{name.replace('_', ' '):22}{share}")
    typer.echo(f"The report is {path}.")
    if questions:
        typer.echo("Resolved means answered from an accepted document. To rate the drafts themselves, add --trial.")
    if found := failures(report, earlier):
        typer.echo("\n".join(f"FAILED: {failure}" for failure in found), err=True)
        raise typer.Exit(1)


def _of_samples(*, with_model: bool) -> "Report":
    from grounded.app.settings import load_settings
    from grounded.app.wiring import open_workspace
    from grounded.evaluation.run import Evaluation

    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        open_workspace(load_settings().apart(Path(scratch)), keeps_index=True) as workspace,
    ):
        return Evaluation(workspace, with_model, _with_progress).of_samples()


def _of_own(cases: Sequence["Case"], out: Path, *, with_model: bool) -> "Report | None":
    """None when no question is marked yet."""
    from grounded.evaluation.run import Evaluation
    from grounded.evaluation.sheet import write_sheet

    with open_session() as workspace:
        evaluation = Evaluation(workspace, with_model, _with_progress)
        for filename in evaluation.unknown_documents(cases):
            typer.echo(f"Warning: gold_docs names {filename!r}, and no document has this filename.", err=True)
        decided = evaluation.decide(cases)
        marked = [(case, decision) for case, decision in decided if case.expect]
        if len(marked) < len(cases):
            typer.echo(
                f"{len(cases) - len(marked)} of {len(cases)} questions are not marked. In {write_sheet(decided, out)}, "
                "fill in `expect` with answer, refuse or partial. Then run this command on that sheet."
            )
        return evaluation.report(marked) if marked else None


def _calibrate(cases: Sequence["Case"], out: Path) -> None:
    from grounded.evaluation.calibration import calibrate, marked_among

    marked = marked_among(cases)
    if not marked:
        raise InvalidInputError("--calibrate needs a file of questions whose `expect` is marked answer or refuse.")
    _make_folder(out)
    with open_session() as workspace:
        typer.echo(calibrate(workspace, marked, out / "calibration.json"))


def _make_folder(folder: Path) -> None:
    """Tries a write at once, so that a long run is not lost at its end."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InvalidInputError(f"The folder {folder} cannot be written to: {error.strerror}.") from error


def _with_progress(cases: Sequence["Case"], step: str) -> Iterable["Case"]:
    from rich.console import Console
    from rich.progress import track

    return track(cases, step, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
