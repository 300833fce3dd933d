"""Turns signals into the probability that a passage answers. The weights and thresholds are data."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Literal, Self, get_args

from pydantic import Field, FiniteFloat, ValidationError, model_validator

from grounded.core.errors import InvalidInputError
from grounded.core.values import Frozen
from grounded.verdict.types import Strictness

STRICTNESSES: tuple[Strictness, ...] = get_args(Strictness)
SHIPPED_FILE = "calibration.json"

Signals = Mapping[str, float]
Role = Literal["embedder", "reranker", "reader"]


class Look(Frozen):
    """A logistic model."""

    weights: dict[str, FiniteFloat]
    bias: FiniteFloat

    def log_odds(self, signals: Signals) -> float:
        return self.bias + sum(weight * signals.get(name, 0.0) for name, weight in self.weights.items())


class Rates(Frozen):
    """As measured on questions that the weights were not fitted to."""

    resolved: float
    wrong_source: float
    false_answers: float


class Gate(Frozen):
    models: dict[Role, str]
    first_look: Look
    second_look: Look | None = None
    """Weighs the reader's opinion against the first look's."""
    unsure: tuple[float, float] = (0.0, 0.0)
    """The probabilities between which the first look asks the reader."""
    thresholds: dict[Strictness, float]
    measured: dict[Strictness, Rates] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _has_every_threshold(self) -> Self:
        if not all(0 < self.thresholds.get(level, 0) <= 1 for level in STRICTNESSES):
            raise ValueError(f"each of {', '.join(STRICTNESSES)} needs a threshold above 0 and at most 1")
        return self

    def needs_reader(self, signals: Signals) -> bool:
        low, high = self.unsure
        return self.second_look is not None and low < logistic(self.first_look.log_odds(signals)) < high

    def probability(self, signals: Signals) -> float:
        log_odds = self.first_look.log_odds(signals)
        if self.second_look and "reader" in signals and self.needs_reader(signals):
            log_odds = self.second_look.log_odds({"first_look": log_odds, "reader": signals["reader"]})
        return logistic(log_odds)

    def provenance(self, strictness: Strictness) -> dict[str, float]:
        numbers = {"answer": self.thresholds[strictness], **{str(name): at for name, at in self.thresholds.items()}}
        for name, look in (("first_look", self.first_look), ("second_look", self.second_look)):
            if look:
                numbers |= {f"{name}.{signal}": weight for signal, weight in look.weights.items()}
                numbers[f"{name}.bias"] = look.bias
        if self.second_look:
            numbers["reader_from"], numbers["reader_to"] = self.unsure
        return numbers


class Calibration(Frozen):
    gates: tuple[Gate, ...]


class Gates:
    """The shipped gates, behind those of a team's own calibration file."""

    def __init__(self, calibration: str | None = None) -> None:
        self._gates: Sequence[Gate] = (*(_parsed(calibration).gates if calibration else ()), *_shipped().gates)

    def for_models(self, models: Mapping[Role, str]) -> Gate:
        """The gate fitted for these models, or else one for others in the same roles."""
        alike = [gate for gate in self._gates if gate.models.keys() == models.keys()]
        return next((gate for gate in alike if gate.models == models), alike[0])


def logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


@cache
def _shipped() -> Calibration:
    return Calibration.model_validate_json(files(__package__).joinpath(SHIPPED_FILE).read_bytes())


def _parsed(text: str) -> Calibration:
    try:
        return Calibration.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the file"
        raise InvalidInputError(
            f"GROUNDED_CALIBRATION_FILE is not one that `grounded eval --calibrate` wrote: {where}: {fault['msg']}."
        ) from error
