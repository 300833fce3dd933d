"""What this process counts and times, in Prometheus's terms."""

from contextlib import AbstractContextManager

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from grounded.core.health import Health

BUCKET_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Meter:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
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

    def report(self, health: Health) -> bytes:
        for name, dependency in health.dependencies.items():
            self._dependencies.labels(name).set(dependency.status != "down")
        return generate_latest(self._registry)
