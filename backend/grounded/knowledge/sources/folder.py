"""Lists the files of a folder."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from pathspec import GitIgnoreSpec

from grounded.core.errors import InvalidInputError, NotFoundError
from grounded.knowledge.formats.encodings import decoded
from grounded.knowledge.formats.suffixes import UNKNOWN_FORMAT, is_document
from grounded.knowledge.sources.archive import add_archive, is_archive
from grounded.knowledge.sources.exports import Companions
from grounded.knowledge.sources.listing import TOO_LARGE, ListingBuilder, folders_of_saved_pages, is_clutter, safe_name
from grounded.knowledge.sources.types import Listing
from grounded.knowledge.types import LARGEST_FILE, Content, UnreachedError

IGNORE_FILE = ".groundedignore"
# A file system's clock is coarse, so a file this young could change again and keep its times.
SETTLING_NS = 50_000_000
FS_IOC_GETVERSION = 0x80087601


def folder_listing(root: Path, ignore: Sequence[str] = ()) -> Listing:
    try:
        identity = _identity(root)
    except OSError as error:
        raise _unreached(root, error) from error
    builder = ListingBuilder()
    names = {
        path: safe_name(path.relative_to(root).as_posix()) for path in _files(root, _ignored(root, ignore), builder)
    }
    companions = Companions(names.values())
    for path, name in names.items():
        if reason := companions.reason_to_skip(name):
            builder.skip(name, reason)
        else:
            _add(builder, name, path, root)
    return replace(builder.listing(replaces=lambda _: True), identity=identity)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > LARGEST_FILE:
                raise UnreachedError(TOO_LARGE)
            return file.read()
    except OSError as error:
        raise UnreachedError(_unopened(error)) from error


def _identity(root: Path) -> str:
    status = root.stat()
    return f"{status.st_dev} {status.st_ino} {_generation(root)}"


def _generation(root: Path) -> str:
    """Linux gives the inode of a deleted directory to the next new one, and tells them apart by this number."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), ExitStack() as stack:
            descriptor = os.open(root, os.O_RDONLY | os.O_DIRECTORY)
            stack.callback(os.close, descriptor)
            return fcntl.ioctl(descriptor, FS_IOC_GETVERSION, bytes(8)).hex()
    return ""


def _ignored(root: Path, patterns: Sequence[str]) -> GitIgnoreSpec:
    listed = decoded(read_file(root / IGNORE_FILE)).splitlines() if (root / IGNORE_FILE).is_file() else []
    return ignore_rules([*listed, *patterns])


def ignore_rules(patterns: Sequence[str]) -> GitIgnoreSpec:
    try:
        return GitIgnoreSpec.from_lines(patterns)
    except ValueError as error:
        raise InvalidInputError(f"An ignore pattern is wrong: {error}") from error


def _files(root: Path, ignored: GitIgnoreSpec, builder: ListingBuilder) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        if Path(error.filename) == root:
            raise _unreached(root, error)
        builder.refuse(safe_name(Path(error.filename).relative_to(root).as_posix()), _unopened(error))

    def wanted(folder: str, names: Iterable[str], ending: str = "") -> list[str]:
        below = Path(folder).relative_to(root)
        visible = (name for name in names if not is_clutter(name))
        return sorted(name for name in visible if not ignored.match_file((below / name).as_posix() + ending))

    # A link to a folder is never followed: what is inside the root is reached anyway.
    for folder, folders, names in os.walk(root, onerror=refuse):
        folders[:] = wanted(folder, set(folders) - folders_of_saved_pages(names), ending="/")
        linked_folders = [name for name in folders if Path(folder, name).is_symlink()]
        yield from (Path(folder, name) for name in wanted(folder, names) + linked_folders)


def _add(builder: ListingBuilder, name: str, path: Path, root: Path) -> None:
    try:
        if path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(root):
            builder.skip(name, "It is a link that leads outside the folder.")
        elif not path.is_file():
            builder.skip(name, "It is not an ordinary file.")
        elif is_archive(name):
            add_archive(builder, name, path)
        elif is_document(name):
            status = path.stat()
            builder.offer(name, status.st_size, partial(_fetch, path, status))
        else:
            builder.skip(name, UNKNOWN_FORMAT)
    except OSError as error:
        builder.refuse(name, _unopened(error))


def _fetch(path: Path, status: os.stat_result, known_stamp: str | None) -> Content | None:
    # The change time catches an edit whose tool put the modification time back.
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    if stamp == known_stamp:
        return None
    has_settled = abs(time.time_ns() - status.st_ctime_ns) > SETTLING_NS
    return Content(read_file(path), stamp if has_settled else None)


def _unreached(root: Path, error: OSError) -> NotFoundError:
    advice = "Check the path, and that its drive is mounted."
    return NotFoundError(f"{root} cannot be opened ({error.strerror}). {advice} Nothing was removed.")


def _unopened(error: OSError) -> str:
    return f"It cannot be opened ({error.strerror}). Check that it is there and that this user may read it."
