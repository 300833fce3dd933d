"""Finds the upload that a new one may be meant to replace, as when a folder was dropped and later one of its files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from grounded.knowledge.types import FileReport, Namesake


def with_namesakes(reports: Sequence[FileReport], uploads: Sequence[Namesake]) -> Iterator[FileReport]:
    earlier, new = defaultdict(list), {report.filename for report in reports}
    for upload in uploads:
        if upload.filename not in new:
            earlier[PurePosixPath(upload.filename).name].append(upload)
    for report in reports:
        alike = earlier[PurePosixPath(report.filename).name] if report.status == "added" else ()
        if namesakes := tuple(upload for upload in alike if _may_be_one(upload.filename, report.filename)):
            names = ", ".join(upload.filename for upload in namesakes)
            notice = f"{names} has the same name, and goes on answering until it is replaced or deleted."
            message = f"{notice} {report.message or ''}".strip()
            yield report.model_copy(update={"namesakes": namesakes, "message": message})
        else:
            yield report


def _may_be_one(filename: str, other: str) -> bool:
    return filename.endswith(f"/{other}") or other.endswith(f"/{filename}")
