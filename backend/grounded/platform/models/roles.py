"""The local models, by role."""

from contextlib import suppress
from dataclasses import dataclass, replace

from grounded.core.errors import UnavailableError
from grounded.platform.models.types import Embedder, LocalModel, PairClassifier, Tagger


@dataclass(frozen=True)
class LocalModels:
    """A role is None when it is turned off."""

    embedder: Embedder | None = None
    reranker: PairClassifier | None = None
    messages: Tagger | None = None
    reader: Tagger | PairClassifier | None = None
    entailment: PairClassifier | None = None

    def in_use(self) -> dict[str, LocalModel]:
        return {role: model for role, model in vars(self).items() if model}

    def load_for_verdicts(self) -> None:
        replace(self, entailment=None).load()

    def load(self) -> None:
        """One that cannot load says why in its health, and the rest go on."""
        for model in self.in_use().values():
            with suppress(UnavailableError):
                model.load()
