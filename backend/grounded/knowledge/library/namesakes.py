"""Finds the upload that a new one may be meant to replace, as when a folder was dropped and later one of its files."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePosixPath

from grounded.knowledge.types import FileReport


def with_namesakes(reports: Sequence[FileReport], stored: Collection[str]) -> Iterator[FileReport]:
    """`stored` holds the filenames of all uploads."""
    earlier = defaultdict(list)
    for filename in sorted(set(stored) - {report.filename for report in reports}):
        earlier[PurePosixPath(filename).name].append(filename)
    for report in reports:
        alike = earlier[PurePosixPath(report.filename).name] if report.status == "added" else ()
        if namesakes := tuple(filename for filename in alike if _may_be_one(filename, report.filename)):
            notice = f"{', '.join(namesakes)} has the same name and still answers. If this replaces it, delete that."
            message = f"{notice} {report.message or ''}".strip()
            yield report.model_copy(update={"namesakes": namesakes, "message": message})
        else:
            yield report


def _may_be_one(filename: str, other: str) -> bool:
    return filename.endswith(f"/{other}") or other.endswith(f"/{filename}")
