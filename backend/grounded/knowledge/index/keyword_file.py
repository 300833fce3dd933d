"""A copy of a large keyword index on disk, which spares a start from building it again.

An entry's key comes from its text, so whatever record the copy was made from, its words are right for that key.
"""

import logging
from contextlib import suppress
from pathlib import Path

import numpy as np

from grounded.knowledge.index.keywords import KeywordIndex

logger = logging.getLogger(__name__)


class KeywordFile:
    def __init__(self, path: Path) -> None:
        self._path = path

    def load(self) -> KeywordIndex:
        """An empty index, if the file is missing or fails its checksums."""
        try:
            with self._path.open("rb") as file:
                return KeywordIndex.unpacked(np.load(file))
        except Exception:  # A damaged archive can raise nearly anything.
            return KeywordIndex()

    def save(self, index: KeywordIndex) -> None:
        unfinished = self._path.with_suffix(".part")
        try:
            with unfinished.open("wb") as file:
                np.savez(file, allow_pickle=False, **index.packed())
            unfinished.replace(self._path)
        except OSError as error:
            logger.warning("The next start will be slower, since %s cannot be written: %s", self._path, error.strerror)
            self.remove()

    def remove(self) -> None:
        for path in (self._path, self._path.with_suffix(".part")):
            with suppress(OSError):
                path.unlink()
