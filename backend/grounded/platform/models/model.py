"""What all the models share: loading on first use, falling back, and saying how it went."""

import logging
import math
import threading
import time
from pathlib import Path
from typing import ClassVar

from grounded.core.errors import UnavailableError
from grounded.core.health import Dependency
from grounded.platform.models.network import ConversionError, Kind, Network

RETRY_SECONDS = 60
"""How long a failed load is remembered. Trying again takes seconds, so it is done behind the questions' backs."""
MOST_CAUSE_CHARACTERS = 300

log = logging.getLogger(__name__)


class LazyModel:
    kind: ClassVar[Kind]

    def __init__(self, name: str, cache_dir: Path, onnx: bool = True) -> None:
        self.name = self._source = name
        self._cache_dir = cache_dir
        self._onnx = onnx
        self._lock = threading.Lock()
        self._loaded: Network | None = None
        self._health = Dependency(status="loading", detail=name)
        self._retry_at = 0.0

    @property
    def max_tokens(self) -> int:
        return self._network().room(pair=self.kind == "classifier")

    def load(self) -> None:
        self._network()

    def health(self) -> Dependency:
        return self._health

    def count_tokens(self, text: str) -> int:
        return self._network().count_tokens(text)

    def _network(self) -> Network:
        with self._lock:
            if self._health.status == "loading":
                self._try_to_load()
            elif self._loaded is None and time.monotonic() >= self._retry_at:
                self._retry_at = math.inf
                threading.Thread(target=self._try_to_load, daemon=True).start()
        if self._loaded is None:
            raise UnavailableError(self._health.detail)
        return self._loaded

    def _try_to_load(self) -> None:
        try:
            self._loaded, runtime = self._open()
        except Exception as error:  # Whatever went wrong, the product goes on without this model.
            cause = " ".join(str(error).split())[:MOST_CAUSE_CHARACTERS]
            remedy = "Check its name, and run `grounded models fetch` while online."
            self._retry_at = time.monotonic() + RETRY_SECONDS
            self._health = Dependency(status="down", detail=f"The model {self.name} cannot be loaded. {remedy} {cause}")
            log.warning(self._health.detail)
        else:
            self._health = Dependency(status="ok", detail=f"{self.name} on {runtime}")

    def _open(self) -> tuple[Network, str]:
        if not self._onnx:
            return self._open_original(), "PyTorch"
        try:
            from grounded.platform.models.converted import load_converted

            return load_converted(self.kind, self._source, self._cache_dir), "ONNX Runtime (int8)"
        except (ConversionError, ImportError) as error:
            network = self._open_original()
            runtime = f"PyTorch, which is slower, because conversion to ONNX failed: {error}"
            log.warning("%s runs on %s", self.name, runtime)
            return network, runtime

    def _open_original(self) -> Network:
        from grounded.platform.models.pytorch import open_pipeline

        return open_pipeline(self.kind, self._source).as_network()
