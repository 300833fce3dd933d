"""Turns signals into the probability that a passage answers. The weights and thresholds are data."""

import logging
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal, Self, get_args

from pydantic import Field, FiniteFloat, ValidationError, model_validator

from grounded.core.errors import InvalidInputError
from grounded.core.values import Frozen
from grounded.verdict.signals import signals_given_by
from grounded.verdict.types import Strictness

STRICTNESSES: tuple[Strictness, ...] = get_args(Strictness)
SHIPPED_GATES = Path(__file__).with_name("calibration.json")

Signals = Mapping[str, float]
ModelRole = Literal["embedder", "reranker", "reader"]

log = logging.getLogger(__name__)


class Rates(Frozen):
    """As measured on the questions that set the thresholds."""

    resolved: float
    wrong_source: float
    false_answers: float


class Gate(Frozen):
    """A logistic model, fitted for one set of models."""

    models: dict[ModelRole, str]
    weights: dict[str, FiniteFloat] = Field(default_factory=dict)
    """Empty in a file from release 0.1.0, whose weights were for signals that are gone."""
    bias: FiniteFloat = 0.0
    thresholds: dict[Strictness, float]
    measured: dict[Strictness, Rates] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _has_every_threshold(self) -> Self:
        if not all(0 < self.thresholds.get(level, 0) <= 1 for level in STRICTNESSES):
            raise ValueError(f"each of {', '.join(STRICTNESSES)} needs a threshold above 0 and at most 1")
        return self

    @property
    def is_usable(self) -> bool:
        """Whether its models give every signal that it weighs."""
        return bool(self.weights) and self.weights.keys() <= set(signals_given_by(self.models))

    def log_odds(self, signals: Signals) -> float:
        return self.bias + sum(weight * signals[name] for name, weight in self.weights.items())

    def probability(self, signals: Signals) -> float:
        """However good the match, a passage in which the reader finds no answer gets no better than even odds."""
        log_odds = self.log_odds(signals)
        return logistic(min(log_odds, 0) if "reader" in self.weights and signals["reader"] < 0 else log_odds)

    def provenance(self, strictness: Strictness) -> dict[str, float]:
        return {
            "answer": self.thresholds[strictness],
            **{str(level): threshold for level, threshold in self.thresholds.items()},
            **{f"weight.{signal}": weight for signal, weight in self.weights.items()},
            "bias": self.bias,
        }


class Calibration(Frozen):
    gates: tuple[Gate, ...]


class Gates:
    """The shipped gates, behind those of a team's own calibration file."""

    def __init__(self, calibration: str | None = None) -> None:
        own = _parsed(calibration).gates if calibration else ()
        self._own = [gate for gate in own if gate.is_usable]
        if len(self._own) < len(own):
            log.warning(
                "GROUNDED_CALIBRATION_FILE was fitted for an earlier reader, so the shipped calibration is used. "
                "Run `grounded eval --calibrate` again."
            )

    def for_models(self, models: Mapping[ModelRole, str]) -> Gate:
        """The gate fitted for these very models, or else the shipped one for others in the same roles."""
        own = (gate for gate in self._own if gate.models == models)
        return next(own, None) or next(gate for gate in _shipped().gates if gate.models.keys() == models.keys())


def logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


@cache
def _shipped() -> Calibration:
    return Calibration.model_validate_json(SHIPPED_GATES.read_bytes())


def _parsed(text: str) -> Calibration:
    try:
        return Calibration.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the file"
        raise InvalidInputError(
            f"GROUNDED_CALIBRATION_FILE is not one that `grounded eval --calibrate` wrote: {where}: {fault['msg']}."
        ) from error
