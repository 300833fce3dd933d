"""`grounded bench`."""

from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from grounded.core.errors import UnavailableError
from grounded.core.resources import SAMPLE_DOCS

if TYPE_CHECKING:
    from grounded.evaluation.bench.rig import Rig

Measurement = StrEnum(
    "Measurement",
    "verdict ingest keywords wording start scale clients storage chores workspaces inbox import",
)

commands = typer.Typer()


@commands.command()
def bench(
    measurements: Annotated[list[Measurement] | None, typer.Argument(help="Which to take. All, if none.")] = None,
    documents: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="A folder to use in place of the samples.")
    ] = None,
    questions: Annotated[Path | None, typer.Option(help="Questions about those documents, as CSV or JSONL.")] = None,
    large: Annotated[int, typer.Option(min=1_000, help="The chunks in the large knowledge base.")] = 100_000,
    as_json: Annotated[bool, typer.Option("--json", help="Print each figure as a line of JSON.")] = False,
) -> None:
    """Measure speed and memory beside plain library calls. Takes minutes, and leaves your data alone."""
    from rich.console import Console

    from grounded.evaluation.bench.measurements import MEASUREMENTS
    from grounded.evaluation.bench.results import described

    console, complete = Console(stderr=True), True
    with TemporaryDirectory(prefix="grounded-bench-", ignore_cleanup_errors=True) as scratch:
        rig = _rig(Path(scratch), documents or SAMPLE_DOCS, questions, large)
        for name in measurements or Measurement:
            try:
                # A spinner would take its share of the cores.
                console.print(f"Measuring: {name}", style="dim")
                for figure in MEASUREMENTS[name](rig):
                    typer.echo(figure.model_dump_json() if as_json else described(figure))
            except UnavailableError as error:
                typer.echo(f"Not measured: {name}. {error}", err=True)
                complete = False
    raise typer.Exit(0 if complete else 1)


def _rig(scratch: Path, documents: Path, questions: Path | None, large: int) -> "Rig":
    from grounded.app.settings import load_settings
    from grounded.app.wiring import local_models, open_database, open_workspace
    from grounded.evaluation.bench.rig import Rig
    from grounded.evaluation.case_files import read_cases
    from grounded.evaluation.run import SAMPLE_CASES

    settings = load_settings()

    return Rig(
        scratch=scratch,
        documents=documents.resolve(),
        questions=list(dict.fromkeys(case.question for case in read_cases(questions or SAMPLE_CASES))),
        large=large,
        models=local_models(settings),
        open_workspace=lambda data_dir, models: open_workspace(
            settings.apart(data_dir), keeps_index=True, models=models
        ),
        open_database=lambda data_dir: open_database(settings.apart(data_dir)),
        environment=lambda data_dir: settings.apart(data_dir).environment(),
    )
