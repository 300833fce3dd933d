"""Waits for folders to change."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import watchfiles

from grounded.knowledge.formats.suffixes import is_document
from grounded.knowledge.sources.archive import is_archive

# A network drive sends no events, and a drive that comes back sends none either.
LOOK_ANYWAY_SECONDS = 30


def changes(folders: Sequence[Path], stop: threading.Event) -> Iterator[None]:
    """Yields at once, then whenever the folders may have changed, until `stop` is set."""
    yield
    while not stop.is_set():
        with suppress(OSError, RuntimeError):
            if present := [folder for folder in folders if folder.is_dir()]:
                yield from _events(present, stop)
                continue
        if not stop.wait(LOOK_ANYWAY_SECONDS):
            yield


def _events(folders: Sequence[Path], stop: threading.Event) -> Iterator[None]:
    """Ends after a quiet spell, so that a folder that was replaced or mounted again is watched anew."""
    seconds = watchfiles.watch(
        *folders,
        watch_filter=_matters,
        stop_event=stop,
        step=200,
        rust_timeout=1000,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    quiet_seconds = 0
    for number, events in enumerate(seconds):
        quiet_seconds = 0 if events else quiet_seconds + 1
        # The first look also finds what changed before the watch began.
        if events or number == 0:
            yield
        if quiet_seconds == LOOK_ANYWAY_SECONDS:
            return


def _matters(change: watchfiles.Change, path: str) -> bool:
    """A write to anything else is not worth a sync. If the database is in the folder, each sync makes one."""
    return change is not watchfiles.Change.modified or is_document(path) or is_archive(path)
