"""Groups questions as they arrive: each joins the nearest founder that asks the same, or founds a group."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from grounded.platform.models.types import Floats

NEAREST = 3
# Half precision is ample for grouping, and halves what each round of it reads.
_STORED_FLOAT = np.dtype("<f2")


@dataclass(frozen=True, slots=True)
class AskedQuestion:
    id: str
    text: str
    vector: Floats
    answer: str = ""
    """What it was answered with, where that is known."""


AsksTheSame = Callable[[AskedQuestion, AskedQuestion, float], bool]
"""Is also given the cosine of the two."""


def packed(vector: Floats) -> bytes:
    return vector.astype(_STORED_FLOAT).tobytes()


def unpacked(stored: bytes) -> Floats:
    return np.frombuffer(stored, _STORED_FLOAT).astype(np.float32)


class Grouping:
    """The vectors only nominate founders, since "cancel my plan" lies as near to "renew my plan" as to "end it"."""

    def __init__(self, founders: Sequence[AskedQuestion], least_similarity: float, same: AsksTheSame) -> None:
        self._founders = list(founders)
        self._vectors = np.array([founder.vector for founder in founders], dtype=np.float32)
        self._least_similarity = least_similarity
        self._same = same

    def place(self, questions: Sequence[AskedQuestion]) -> dict[str, AskedQuestion]:
        """The founder for each id. The result does not depend on how the questions are cut into calls."""
        known = len(self._founders)
        pool = [*self._founders, *questions]
        vectors = np.vstack([*([self._vectors] if known else []), *(question.vector for question in questions)])
        is_founder = np.arange(len(pool)) < known
        placed = {}
        for place, similarities in enumerate(vectors[known:] @ vectors.T, start=known):
            near = np.flatnonzero(is_founder & (similarities >= self._least_similarity))
            nearest = near[np.argsort(-similarities[near], kind="stable")[:NEAREST]]
            same = (pool[other] for other in nearest if self._same(pool[place], pool[other], similarities[other]))
            placed[pool[place].id] = next(same, pool[place])
            is_founder[place] = placed[pool[place].id] is pool[place]
        self._founders += (pool[place] for place in range(known, len(pool)) if is_founder[place])
        self._vectors = vectors[is_founder]
        return placed
