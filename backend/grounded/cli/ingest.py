"""`grounded ingest` and `grounded reindex`."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grounded.cli.progress import progress_bar
from grounded.cli.session import open_session

if TYPE_CHECKING:
    from grounded.domain.documents import FileReport, Source
    from grounded.workbench.library import Library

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
    folders = [Path(path).resolve() for path in paths if Path(path).is_dir()]
    if watch and (remove or not folders):
        raise typer.BadParameter("It needs a folder to keep in step.", param_hint="--watch")
    if base_url and all(_is_url(path) or Path(path).is_file() for path in paths):
        raise typer.BadParameter("It applies to a folder, and none is given.", param_hint="--base-url")
    with open_session(keeps_index=not watch) as workbench:
        run = _Run(workbench.library, internal, base_url, ignore)
        reports = list(run.remove(paths) if remove else run.add(paths))
        _print(reports, as_json)
        if watch:
            _watch(run, folders, reports, as_json)
    if not watch and any(report.status == "failed" for report in reports):
        raise typer.Exit(1)


@commands.command()
def reindex(as_json: AsJson = False) -> None:
    """Embed the stored documents again and rebuild the indexes, as after a change of embedding model."""
    from grounded.domain.callers import COMMAND_LINE

    with open_session(keeps_index=True) as workbench, progress_bar() as on_progress:
        report = workbench.library.reindex(COMMAND_LINE, on_progress)
    _print(report.files, as_json)


@dataclass(frozen=True)
class _Run:
    library: Library
    internal: bool | None
    base_url: str | None
    ignore: list[str] | None

    def add(self, paths: Sequence[str]) -> Iterator[FileReport]:
        files = [Path(path) for path in paths if not _is_url(path) and Path(path).is_file()]
        for path in paths:
            if Path(path) not in files:
                yield from self.sync(path)
        if files:
            yield from self._upload(files)

    def sync(self, path: str) -> Sequence[FileReport]:
        from grounded.domain.callers import COMMAND_LINE
        from grounded.domain.errors import NotFoundError

        source = self.library.configured(
            _source_at(path), COMMAND_LINE, internal=self.internal, base_url=self.base_url, ignore=self.ignore
        )
        try:
            with progress_bar() as on_progress:
                return self.library.sync(source, COMMAND_LINE, on_progress).files
        except NotFoundError as error:
            return [_failed(path, str(error))]

    def remove(self, paths: Sequence[str]) -> Iterator[FileReport]:
        from grounded.domain.callers import COMMAND_LINE
        from grounded.domain.errors import NotFoundError

        for path in paths:
            try:
                yield from self.library.remove_source(_source_at(path).id, COMMAND_LINE).files
            except NotFoundError:
                yield _failed(path, "No folder or site was ingested from there.")

    def _upload(self, paths: Sequence[Path]) -> Iterator[FileReport]:
        from grounded.adapters.sources.folder import read_file
        from grounded.domain.callers import COMMAND_LINE
        from grounded.domain.ingestion import UnreadableError

        files: dict[str, bytes] = {}
        for path in dict.fromkeys(paths):
            if path.name in files:
                yield _failed(path.name, f"{path} has the name of another file. Ingest their folder instead.")
                continue
            try:
                files[path.name] = read_file(path)
            except UnreadableError as error:
                yield _failed(path.name, str(error))
        with progress_bar() as on_progress:
            report = self.library.upload_marked(files, COMMAND_LINE, self.internal, on_progress)
        yield from report.files


def _watch(run: _Run, folders: Sequence[Path], before: Sequence[FileReport], as_json: bool) -> None:
    from grounded.adapters.sources.watch import changes

    typer.echo("Watching for changes. Press Ctrl-C to stop.", err=True)
    with suppress(KeyboardInterrupt):
        for _ in changes(folders, threading.Event()):
            reports = [report for folder in folders for report in run.sync(str(folder))]
            told = {report for report in before if report.status in ("failed", "skipped")}
            if news := [report for report in reports if report.status != "unchanged" and report not in told]:
                _print(news, as_json)
            before = reports


def _is_url(path: str) -> bool:
    return path.lower().startswith(("http://", "https://"))


def _source_at(path: str) -> Source:
    from grounded.domain.documents import Source

    if _is_url(path):
        return Source(kind="site", location=path.partition("#")[0])
    return Source(kind="folder", location=str(Path(path).resolve()))


def _failed(filename: str, message: str) -> FileReport:
    from grounded.domain.documents import FileReport

    return FileReport(filename=filename, status="failed", message=message)


def _print(reports: Sequence[FileReport], as_json: bool) -> None:
    from grounded.domain.documents import IngestReport

    if as_json:
        typer.echo(IngestReport(files=reports).model_dump_json().encode())
        return
    for report in reports:
        if report.status != "unchanged" or report.message:
            typer.echo(f"{report.status:9} {report.filename}" + (f": {report.message}" if report.message else ""))
    counts = Counter(report.status for report in reports)
    typer.echo(", ".join(f"{count} {status}" for status, count in counts.items()) or "There were no files to read.")
