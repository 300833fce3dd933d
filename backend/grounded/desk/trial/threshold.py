"""The threshold that a trial's ratings supported, in force."""

from collections.abc import Callable, Mapping

from grounded.core.values import id_of
from grounded.desk.trial.types import AppliedThreshold, GateSetting
from grounded.verdict import STRICTNESSES, Gate, Gates, ModelRole


class AdjustedGates(Gates):
    """Read for each request, so that every process on the record follows a change at once."""

    def __init__(self, calibration: str | None, applied: Callable[[], AppliedThreshold | None]) -> None:
        super().__init__(calibration)
        self._applied = applied

    def for_models(self, models: Mapping[ModelRole, str]) -> Gate:
        gate, applied = super().for_models(models), self._applied()
        if applied is None or applied.weights_id != setting_in(gate.provenance(applied.strictness)).weights_id:
            return gate
        # The other levels keep their order around it.
        place = STRICTNESSES.index(applied.strictness)
        stricter = {level: max(gate.thresholds[level], applied.value) for level in STRICTNESSES[:place]}
        laxer = {level: min(gate.thresholds[level], applied.value) for level in STRICTNESSES[place + 1 :]}
        return gate.model_copy(update={"thresholds": stricter | {applied.strictness: applied.value} | laxer})


def setting_in(provenance: Mapping[str, float]) -> GateSetting:
    weights = sorted((name, value) for name, value in provenance.items() if name not in ("answer", *STRICTNESSES))
    return GateSetting(
        weights_id=id_of(repr(weights)),
        threshold=provenance["answer"],
        thresholds={level: provenance[level] for level in STRICTNESSES},
    )
