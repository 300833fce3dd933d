"""A count out of a total, and how far it can be trusted."""

import math
from collections.abc import Iterable
from typing import Self

from grounded.core.values import Frozen

Z_95 = 1.96


class Share(Frozen):
    count: int
    total: int

    @classmethod
    def of(cls, flags: Iterable[bool]) -> Self:
        seen = list(flags)
        return cls(count=sum(seen), total=len(seen))

    @property
    def value(self) -> float:
        return self.count / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest at a count of zero."""
        centre = self.count + Z_95**2 / 2
        spread = Z_95 * math.sqrt(self.count * (1 - self.value) + Z_95**2 / 4)
        scale = self.total + Z_95**2
        return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)

    def __str__(self) -> str:
        return f"{self.count} of {self.total} ({self.value:.1%})" if self.total else "no cases"
