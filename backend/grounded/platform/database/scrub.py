"""Removes the last bytes of deleted rows from a SQLite file, while the file stays in use.

`secure_delete` zeroes a row where it lies. But when SQLite rearranges a page, old copies of rows stay in the gap
between the page's pointers and its cells. VACUUM would remove them, and keep every writer waiting while it rewrote the
whole file. This zeroes the gaps alone. SQLite never reads one, so being killed at any point harms nothing.

It runs as a process of its own: on POSIX, closing any handle on a file drops all of a process's locks on it.
The layout of pages and of the journal is that of https://sqlite.org/fileformat2.html.
"""

import os
import sqlite3
import struct
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

# The first byte of a b-tree page is its kind, which sets the length of its header.
HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}
# From this many pages on, an overflow page can begin with such a byte too. So can the maps that `auto_vacuum` adds.
MOST_PAGES = 2**25
# The page at this offset holds no data, and Windows lets nobody read it.
LOCK_BYTE = 2**30
JOURNAL_HEADER_BYTES, FRAME_HEADER_BYTES = 32, 24
# Writers wait while readers are waited for, so that is given up soon and tried again after a pause.
READER_SECONDS, PAUSE_SECONDS = 0.1, 0.4


class Scrubber:
    def __init__(self, path: Path, file: BinaryIO, writer: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        self._journal = Path(f"{path}-wal")
        self._file = file
        self._writer = writer
        self._reader = reader
        self._page_bytes: int = reader.execute("PRAGMA page_size").fetchone()[0]

    def empty_journal(self) -> bool:
        # The first kind of checkpoint does most of the copying, and keeps no writer waiting.
        self._checkpoint("PASSIVE")
        return self._checkpoint("TRUNCATE")

    def wipe_gaps(self) -> bool:
        """Searches the file beside the writers, and stops them only to wipe what it found."""
        if not self.empty_journal():
            return False
        # While this read lasts, every page that changes stays in the journal.
        self._reader.execute("BEGIN")
        [(count,)] = self._reader.execute("PRAGMA page_count")
        if count >= MOST_PAGES or self._reader.execute("PRAGMA auto_vacuum").fetchone()[0]:
            self._reader.rollback()
            self._writer.execute("VACUUM")
            return True
        pages = {page for page in range(2, count + 1) if self._used_gap(page)}
        with self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            pages |= self._pages_in_journal()
            self._reader.rollback()
            # Once the file is current and nobody can write, no checkpoint can change a page under our hands.
            if not _soon(lambda: self._checkpoint("PASSIVE"), READER_SECONDS, pause=0.005):
                return False
            for gap in filter(None, map(self._used_gap, sorted(pages - {1}))):
                self._file.seek(gap.start)
                self._file.write(bytes(len(gap)))
            # Any commit makes the other connections drop their cached pages, whose gaps they would write back.
            [(version,)] = self._writer.execute("PRAGMA user_version")
            self._writer.execute(f"PRAGMA user_version = {version:d}")
        os.fsync(self._file.fileno())
        return True

    def _checkpoint(self, mode: str) -> bool:
        [(busy, frames, copied)] = self._reader.execute(f"PRAGMA wal_checkpoint({mode})")
        return not busy and frames == copied

    def _used_gap(self, page: int) -> range | None:
        """Where in the file the page's gap lies, if there is anything in it."""
        offset = (page - 1) * self._page_bytes
        self._file.seek(offset)
        data = b"" if offset == LOCK_BYTE else self._file.read(self._page_bytes)
        if len(data) < self._page_bytes or data[0] not in HEADER_BYTES:
            return None
        cells, content = struct.unpack_from(">HH", data, 3)
        start, end = HEADER_BYTES[data[0]] + 2 * cells, min(content or 65536, self._page_bytes)
        return range(offset + start, offset + end) if data.count(0, start, end) < end - start else None

    def _pages_in_journal(self) -> set[int]:
        frames = self._journal.read_bytes()
        starts = range(JOURNAL_HEADER_BYTES, len(frames), FRAME_HEADER_BYTES + self._page_bytes)
        return {int.from_bytes(frames[start : start + 4]) for start in starts} - {0}


def scrub(path: Path, patience: float) -> bool:
    """False when readers or writers stood in its way for `patience` seconds."""
    with (
        path.open("r+b", buffering=0) as file,
        closing(sqlite3.connect(path, timeout=patience, isolation_level=None)) as writer,
        closing(sqlite3.connect(path, timeout=READER_SECONDS, isolation_level=None)) as reader,
    ):
        scrubber = Scrubber(path, file, writer, reader)
        return all(_soon(step, patience, PAUSE_SECONDS) for step in (scrubber.wipe_gaps, scrubber.empty_journal))


def _soon(succeeds: Callable[[], bool], seconds: float, pause: float) -> bool:
    deadline = time.monotonic() + seconds
    while not succeeds():
        if time.monotonic() > deadline:
            return False
        time.sleep(pause)
    return True


if __name__ == "__main__":
    sys.exit(None if scrub(Path(sys.argv[1]), float(sys.argv[2])) else "a backup or another process is reading it")
