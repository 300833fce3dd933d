"""Which vector index a process gets."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from grounded.core.errors import UnavailableError
from grounded.knowledge.index.chroma import EmbeddedChroma, ServedChroma
from grounded.knowledge.index.scan import ScanIndex
from grounded.knowledge.index.types import VectorIndex


@contextmanager
def open_vectors(name: str, *, url: str | None, folder: Path | None) -> Iterator[VectorIndex]:
    """The Chroma server at `url`; else the Chroma in `folder`, unless another process has it open; else a scan."""
    if url:
        with closing(ServedChroma(url, name)) as index:
            yield index
    elif folder and (lock := _take(folder.with_suffix(".lock"))):
        try:
            with closing(EmbeddedChroma(folder, name)) as index:
                yield index
        finally:
            lock.release()
    else:
        yield ScanIndex()


def _take(path: Path) -> FileLock | None:
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    except OSError as error:
        raise UnavailableError(f"The data directory {path.parent} cannot be written: {error.strerror}.") from error
    return lock
