"""How each dependency is doing."""

import asyncio
from collections.abc import Callable, Mapping

from anyio import to_thread

from grounded.core.health import Dependency, Health


class Checkup:
    def __init__(self, probes: Mapping[str, Callable[[], Dependency]]) -> None:
        self._probes = probes

    async def health(self) -> Health:
        found = await asyncio.gather(*map(to_thread.run_sync, self._probes.values()))
        degraded = any(dependency.status == "down" for dependency in found)
        return Health(status="degraded" if degraded else "ok", dependencies=dict(zip(self._probes, found, strict=True)))
