"""What a running server does for the documents by itself."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from grounded.core.callers import SYSTEM
from grounded.core.errors import GroundedError
from grounded.knowledge.library.library import Library
from grounded.knowledge.types import INTERNAL_UPLOADS, SAMPLES, SAVED_ANSWERS, UPLOADS

Watch = Callable[[Sequence[Path], threading.Event], Iterator[None]]

PAUSE_SECONDS = 2

log = logging.getLogger(__name__)


def keep_up(library: Library, watch: Watch | None, is_due: Callable[[], bool] = lambda: True) -> None:
    """Resumes the jobs that were cut short and, given a `watch`, follows every folder, until the library closes."""
    closing = library.jobs.closing
    is_first_round = True
    while not closing.is_set():
        try:
            resume_jobs(library)
            if is_first_round:
                is_first_round = False
                read_outdated(library)
            if watch:
                _follow_folders(library, watch)
        except GroundedError as error:
            log.warning("Documents could not be kept up: %s", error)
        except Exception:  # A fault in the background must not take the server down.
            log.exception("Documents could not be kept up.")
        while not closing.wait(PAUSE_SECONDS) and not is_due():
            pass


def resume_jobs(library: Library) -> None:
    fixed = [UPLOADS, INTERNAL_UPLOADS, SAVED_ANSWERS, SAMPLES]
    for job, uploads in library.jobs.orphans():
        source = next((source for source in [*library.sources(), *fixed] if source.id == job.source_id), None)
        if job.source_id is None:
            library.reindex(SYSTEM)
        elif source and uploads:
            library.resume_upload(job, uploads, source)
        elif source and source.kind in ("folder", "site", "samples"):
            library.sync(source, SYSTEM)


def read_outdated(library: Library) -> None:
    """A document whose source is out of reach keeps its text, and its notice that an earlier release read it."""
    for source in library.sources():
        if source.kind not in ("uploads", "saved"):
            try:
                library.read_again(source)
            except GroundedError as error:
                log.warning("Documents of an earlier release could not be read again: %s", error)


def _follow_folders(library: Library, watch: Watch) -> None:
    """Returns when a folder is added or removed."""
    followed = _folders(library)
    if not followed:
        return
    for _ in watch([Path(location) for location in followed.values()], library.jobs.closing):
        if _folders(library) != followed:
            return
        resume_jobs(library)
        busy = {job.source_id for job in library.jobs.running()}
        for source_id in followed.keys() - busy:
            try:
                library.sync(library.source(source_id), SYSTEM)
            except GroundedError as error:
                log.warning("A folder could not be synced: %s", error)


def _folders(library: Library) -> dict[str, str]:
    return {source.id: source.location for source in library.sources() if source.kind == "folder"}
