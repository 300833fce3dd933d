"""What the bench found."""

from collections.abc import Sequence
from typing import Literal

from pydantic import computed_field

from grounded.core.values import Frozen


class BenchResult(Frozen):
    work: str
    value: float
    unit: Literal["times as fast", "times as slow", "times as much", "GB", "KB", "s"]
    target: float | None = None
    product_seconds: float | None = None
    beside_seconds: float | None = None
    notes: tuple[str, ...] = ()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def met(self) -> bool:
        if self.target is None:
            return True
        return self.value >= self.target if self.unit == "times as fast" else self.value <= self.target


def speed_up(work: str, product: float, beside: float, target: float, notes: Sequence[str]) -> BenchResult:
    times = {"product_seconds": product, "beside_seconds": beside}
    return BenchResult(work=work, value=beside / product, unit="times as fast", target=target, notes=notes, **times)


def slow_down(work: str, product: float, beside: float, target: float, notes: Sequence[str]) -> BenchResult:
    times = {"product_seconds": product, "beside_seconds": beside}
    return BenchResult(work=work, value=product / beside, unit="times as slow", target=target, notes=notes, **times)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def described(figure: BenchResult) -> str:
    line = f"{figure.work}: {figure.value:.2f} {figure.unit}"
    if figure.product_seconds is not None and figure.beside_seconds is not None:
        line += f", {duration(figure.product_seconds)} beside {duration(figure.beside_seconds)}"
    if figure.target is not None:
        line += f" (target {figure.target:g}: {'met' if figure.met else 'MISSED'})"
    return "\n    ".join((line, *figure.notes))
