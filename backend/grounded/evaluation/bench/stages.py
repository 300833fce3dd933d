"""Finds out how much of some work is spent in each model."""

from collections import defaultdict
from collections.abc import Mapping
from time import perf_counter
from typing import Any

from grounded.evaluation.bench.results import duration
from grounded.platform.models.roles import LocalModels

INFERENCE = ("embed", "classify", "tag")


class Stopwatch:
    """`models` act as the given ones do, while `seconds` adds up their work by role and `embedded` keeps the texts."""

    def __init__(self, models: LocalModels) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self.embedded: list[str] = []
        watched: dict[str, Any] = {role: _Watched(model, role, self) for role, model in models.in_use().items()}
        self.models = LocalModels(**watched)


class _Watched:
    def __init__(self, model: object, role: str, stopwatch: Stopwatch) -> None:
        self._model = model
        self._role = role
        self._stopwatch = stopwatch

    def __getattr__(self, name: str) -> Any:
        attribute = getattr(self._model, name)

        def timed(inputs: Any, *more: Any) -> object:
            began = perf_counter()
            result = attribute(inputs, *more)
            self._stopwatch.seconds[self._role] += perf_counter() - began
            self._stopwatch.embedded += inputs if name == "embed" else []
            return result

        return timed if name in INFERENCE else attribute


def listed(stages: Mapping[str, float]) -> str:
    return ", ".join(f"{stage} {duration(seconds)}" for stage, seconds in stages.items())
