"""The hidden folders in which a backup or a restore works."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock

from grounded.core.errors import InvalidInputError

SCRATCH_PREFIX = ".grounded-"


def clear_unfinished_copies(data_dir: Path) -> None:
    """Removes what a killed backup or restore left: a hidden copy of the record, which erasure would not reach."""
    for name in {path.stem for path in data_dir.glob(f"{SCRATCH_PREFIX}*") if path.suffix != ".lock"}:
        # One that is still running holds its lock, and one that cannot be removed now is tried at the next start.
        with suppress(OSError), _claimed(data_dir, name):
            pass


@contextmanager
def scratch_file(folder: Path, data_dir: Path, failure: str) -> Iterator[Path]:
    name = SCRATCH_PREFIX + uuid4().hex
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _claimed(data_dir, name) as note:
            with note.open("wb", buffering=0) as file:
                file.write(os.fsencode(folder.resolve()))
                # After a power cut there must be no copy that its note does not lead to.
                os.fsync(file.fileno())
            (folder / name).mkdir(mode=0o700)
            yield folder / name / "record.db"
    except OSError as error:
        raise InvalidInputError(f"{failure}: {error.strerror}.") from error


@contextmanager
def _claimed(data_dir: Path, name: str) -> Iterator[Path]:
    """Yields the note that says where the scratch folder of this name lies, and removes both afterwards."""
    note, lock = data_dir / f"{name}.note", data_dir / f"{name}.lock"
    with FileLock(lock, blocking=False):
        try:
            yield note
        finally:
            # Release 0.1.0 left no notes.
            folder = Path(os.fsdecode(note.read_bytes())) if note.exists() else data_dir
            if (folder / name).exists():
                shutil.rmtree(folder / name)
            note.unlink(missing_ok=True)
            # Windows keeps an open file, and the library removes it there.
            with suppress(OSError):
                lock.unlink()
