"""An exact scan of the stored vectors, for a process that does not hold the embedded Chroma."""

from collections.abc import Collection, Sequence

import numpy as np

from grounded.knowledge.index.types import Entry
from grounded.knowledge.types import Audience
from grounded.platform.models.types import Floats


class ScanIndex:
    description = "An exact scan of the stored vectors"

    def __init__(self) -> None:
        self._held: dict[str, tuple[Floats, bool]] = {}
        self._matrices: dict[Audience, tuple[list[str], Floats]] = {}

    def contents(self) -> dict[str, bool]:
        return {key: public for key, (_, public) in self._held.items()}

    def upsert(self, entries: Sequence[Entry]) -> None:
        self._held |= {entry.key: (entry.vector, entry.public) for entry in entries if entry.vector is not None}
        self._matrices.clear()

    def remove(self, keys: Collection[str]) -> None:
        for key in keys:
            self._held.pop(key, None)
        self._matrices.clear()

    def nearest(self, vector: Floats, count: int, audience: Audience) -> list[str]:
        if audience not in self._matrices:
            keys = sorted(key for key, public in self.contents().items() if public or audience is Audience.TEAM)
            rows = np.array([self._held[key][0] for key in keys], dtype=np.float32)
            self._matrices[audience] = keys, rows.reshape(len(keys), len(vector))
        keys, matrix = self._matrices[audience]
        return [keys[row] for row in np.argsort(-(matrix @ vector), kind="stable")[:count]]

    def clear(self) -> None:
        self.remove(list(self._held))
