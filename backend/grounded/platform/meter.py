"""What this process counts and times for each workspace, in Prometheus's terms."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from prometheus_client import PROCESS_COLLECTOR, CollectorRegistry, Counter, Gauge, Histogram, Metric, generate_latest

from grounded.core.callers import DEFAULT_WORKSPACE
from grounded.core.health import Health

BUCKET_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Meter:
    def __init__(self, workspace: str = DEFAULT_WORKSPACE) -> None:
        self.workspace = workspace
        self.registry = registry = CollectorRegistry()
        self._verdicts = Counter("grounded_verdicts", "Questions decided.", ["verdict", "reason"], registry=registry)
        self._requests = Counter("grounded_requests", "HTTP requests.", ["route", "status"], registry=registry)
        self._stages = Histogram(
            "grounded_stage_seconds", "Time in each stage.", ["stage"], buckets=BUCKET_SECONDS, registry=registry
        )
        self._dependencies = Gauge(
            "grounded_dependency_up", "0 while a dependency is down.", ["dependency"], registry=registry
        )
        self.queue_depth = Gauge("grounded_queue_depth", "Questions waiting or being decided.", registry=registry)

    def timing(self, stage: str) -> AbstractContextManager[object]:
        return self._stages.labels(stage).time()

    def note_time(self, stage: str, seconds: float) -> None:
        self._stages.labels(stage).observe(seconds)

    def count_verdict(self, verdict: str, reason: str) -> None:
        self._verdicts.labels(verdict, reason).inc()

    def count_request(self, route: str, status: int) -> None:
        self._requests.labels(route, status).inc()

    def note_health(self, health: Health) -> None:
        for name, dependency in health.dependencies.items():
            self._dependencies.labels(name).set(dependency.status != "down")


@dataclass(frozen=True)
class MetricsReport:
    meters: Sequence[Meter]

    def text(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterable[Metric]:
        """A report of `default` alone has no label for it, and so reads as it did before there were workspaces."""
        labelled = [meter.workspace for meter in self.meters] != [DEFAULT_WORKSPACE]
        families: dict[str, Metric] = {}
        for meter in self.meters:
            label = {"workspace": meter.workspace} if labelled else {}
            for own in meter.registry.collect():
                family = families.setdefault(own.name, Metric(own.name, own.documentation, own.type))
                family.samples += [sample._replace(labels=sample.labels | label) for sample in own.samples]
        return [*PROCESS_COLLECTOR.collect(), *families.values()]
