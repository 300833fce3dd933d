"""Sorts the paths given to `grounded ingest` into files, folders and sites, and prints what became of them."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import typer

from grounded.cli.progress import progress_bar
from grounded.core.callers import COMMAND_LINE
from grounded.core.errors import NotFoundError
from grounded.knowledge import (
    FileReport,
    IngestReport,
    Library,
    Source,
    SourceFinder,
    UnreadableError,
    changes,
    read_file,
)


@dataclass(frozen=True)
class IngestRun:
    library: Library
    finder: SourceFinder
    internal: bool | None
    base_url: str | None
    ignore: list[str] | None

    def add(self, paths: Sequence[str]) -> Iterator[FileReport]:
        files = [Path(path) for path in paths if not is_url(path) and Path(path).is_file()]
        for path in paths:
            if Path(path) not in files:
                yield from self.sync(path)
        if files:
            yield from self._upload(files)

    def sync(self, path: str) -> Sequence[FileReport]:

        source = self.library.configured(
            _source_at(path), COMMAND_LINE, internal=self.internal, base_url=self.base_url, ignore=self.ignore
        )
        sources = [source]
        if restricted := self.finder.restricted_part(source):
            sources.append(self.library.configured(restricted, COMMAND_LINE, ignore=self.ignore))
        try:
            with progress_bar() as on_progress:
                return [file for each in sources for file in self.library.sync(each, COMMAND_LINE, on_progress).files]
        except NotFoundError as error:
            return [_failed(path, str(error))]

    def remove(self, paths: Sequence[str]) -> Iterator[FileReport]:

        for path in paths:
            try:
                yield from self.library.remove_source(_source_at(path).id, COMMAND_LINE).files
                if restricted := self.finder.restricted_part(_source_at(path)):
                    yield from self.library.remove_source(restricted.id, COMMAND_LINE).files
            except NotFoundError:
                yield _failed(path, "No folder or site was ingested from there.")

    def _upload(self, paths: Sequence[Path]) -> Iterator[FileReport]:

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


def keep_in_step(run: IngestRun, folders: Sequence[Path], before: Sequence[FileReport], as_json: bool) -> None:

    typer.echo("Watching for changes. Press Ctrl-C to stop.", err=True)
    with suppress(KeyboardInterrupt):
        for _ in changes(folders, threading.Event()):
            reports = [report for folder in folders for report in run.sync(str(folder))]
            told = {report for report in before if report.status in ("failed", "skipped")}
            if news := [report for report in reports if report.status != "unchanged" and report not in told]:
                print_report(news, as_json)
            before = reports


def is_url(path: str) -> bool:
    return path.lower().startswith(("http://", "https://"))


def _source_at(path: str) -> Source:

    if is_url(path):
        return Source(kind="site", location=path.partition("#")[0])
    return Source(kind="folder", location=str(Path(path).resolve()))


def _failed(filename: str, message: str) -> FileReport:

    return FileReport(filename=filename, status="failed", message=message)


def print_report(reports: Sequence[FileReport], as_json: bool) -> None:

    if as_json:
        typer.echo(IngestReport(files=reports).model_dump_json().encode())
        return
    for report in reports:
        if report.status != "unchanged" or report.message:
            typer.echo(f"{report.status:9} {report.filename}" + (f": {report.message}" if report.message else ""))
    counts = Counter(report.status for report in reports)
    typer.echo(", ".join(f"{count} {status}" for status, count in counts.items()) or "There were no files to read.")
