"""What a source offers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grounded.knowledge.types import Content, FileReport


@dataclass(frozen=True)
class Offer:
    """A file that a source holds."""

    filename: str
    fetch: Callable[[str | None], Content | None]
    """Takes the stamp of the stored version, and gives None if the file still has it."""
    size: int = 1
    url: str | None = None


@dataclass(frozen=True)
class Listing:
    offers: Sequence[Offer]
    passed_over: Sequence[FileReport] = ()
    replaces: Callable[[str], bool] | None = None
    """Whether a stored document of this name is gone, if it is not offered."""
    identity: str | None = None
    """Of a folder: differs when another directory stands at its path, as when a drive is unmounted."""
