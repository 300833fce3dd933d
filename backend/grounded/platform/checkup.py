"""How each dependency is doing."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait

from anyio import CapacityLimiter, to_thread

from grounded.core.errors import GroundedError
from grounded.core.health import Dependency, Health

PROBE_SECONDS = 20

Probe = Callable[[], Dependency]


class Checkup:
    """Callers share a probe that is still running, so a frozen dependency holds only one thread."""

    def __init__(self, probes: Mapping[str, Probe]) -> None:
        self._probes = probes
        self._latest: dict[str, Future[Dependency]] = {}
        self._lock = threading.Lock()

    async def health(self) -> Health:
        # A limiter of its own, since on a bad day the shared threads are all held by questions that wait.
        found = await to_thread.run_sync(self._examine, limiter=CapacityLimiter(1))
        degraded = any(dependency.status == "down" for dependency in found.values())
        return Health(status="degraded" if degraded else "ok", dependencies=found)

    def _examine(self) -> dict[str, Dependency]:
        with self._lock:
            running = {name: finding for name, finding in self._latest.items() if not finding.done()}
            self._latest = findings = {name: running.get(name) or _begin(probe) for name, probe in self._probes.items()}
        wait(findings.values(), PROBE_SECONDS)
        silent = f"It gave no answer in {PROBE_SECONDS} seconds: it is frozen, overloaded or locked by another process."
        return {
            name: finding.result() if finding.done() else Dependency(status="down", detail=silent)
            for name, finding in findings.items()
        }


def _begin(probe: Probe) -> Future[Dependency]:
    """Not in an executor, whose threads would keep `grounded doctor` from ending."""
    finding: Future[Dependency] = Future()

    def run() -> None:
        try:
            finding.set_result(probe())
        except GroundedError as error:
            finding.set_result(Dependency(status="down", detail=str(error)))
        except Exception as error:
            finding.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return finding
