"""The report's two plots, as SVG that needs no script or font."""

from collections.abc import Sequence
from html import escape
from statistics import fmean

from grounded.core.shares import Share
from grounded.evaluation.results import Result

WIDTH, HEIGHT = 480, 380
LEFT, RIGHT, TOP, BOTTOM = 66, 456, 44, 322
INK, GRID, MUTED, LINE, ACCENT = "#1f2933", "#e4e7eb", "#7b8794", "#2563eb", "#c2410c"
BINS = 5

Point = tuple[float, float]


class Plot:
    """Both axes run from 0 to 100%."""

    def __init__(self, title: str, x_label: str, y_label: str) -> None:
        self._title = title
        self._shapes = [
            f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
            _text(LEFT, 24, title, 'font-size="14" font-weight="600"'),
            _text((LEFT + RIGHT) / 2, HEIGHT - 16, x_label, 'text-anchor="middle"'),
            _text(-(TOP + BOTTOM) / 2, 18, y_label, 'text-anchor="middle" transform="rotate(-90)"'),
        ]
        for tick in (step / 5 for step in range(6)):
            self.line([(tick, 0), (tick, 1)], GRID, width=1)
            self.line([(0, tick), (1, tick)], GRID, width=1)
            x, y = _position((tick, tick))
            self._shapes.append(_text(x, BOTTOM + 18, f"{tick:.0%}", 'text-anchor="middle"'))
            self._shapes.append(_text(LEFT - 8, y + 4, f"{tick:.0%}", 'text-anchor="end"'))

    def line(self, points: Sequence[Point], colour: str, *, width: int = 2) -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in map(_position, points))
        self._shapes.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>')

    def dot(self, point: Point, label: str, colour: str) -> None:
        x, y = _position(point)
        self._shapes.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4.5" fill="{colour}"/>')
        side, anchor = (-9, "end") if point[0] > 0.6 else (9, "start")
        self._shapes.append(_text(x + side, y + (16 if point[1] > 0.2 else -8), label, f'text-anchor="{anchor}"'))

    def svg(self) -> str:
        return "\n".join(
            (
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" role="img"'
                f' viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="12" fill="{INK}">',
                f"<title>{escape(self._title)}</title>",
                *self._shapes,
                "</svg>\n",
            )
        )


def trade_off_at(results: Sequence[Result], threshold: float) -> Point:
    """The shares of false answers and of resolved questions, had the threshold been this."""

    def passes(result: Result) -> bool:
        return result.confidence is not None and result.confidence >= threshold

    false = Share.of(passes(result) for result in results if result.expect != "answer")
    resolved = Share.of(passes(result) and result.right_source for result in results if result.expect == "answer")
    return false.value, resolved.value


def trade_off_plot(results: Sequence[Result], threshold: float | None) -> str:
    plot = Plot("Resolved against false answers, as the threshold moves", "False answers", "Resolved")
    thresholds = sorted({result.confidence for result in results if result.confidence is not None}, reverse=True)
    plot.line([(0, 0), *(trade_off_at(results, each) for each in thresholds)], LINE)
    if threshold is not None:
        plot.dot(trade_off_at(results, threshold), f"threshold in use: {threshold:.2f}", ACCENT)
    return plot.svg()


def reliability_bins(results: Sequence[Result]) -> list[tuple[float, Share]]:
    """For each band of confidence, its mean and how often answering would have been right."""
    bins: dict[int, list[tuple[float, bool]]] = {}
    for result in results:
        if result.confidence is not None and result.expect != "partial":
            band = min(int(result.confidence * BINS), BINS - 1)
            bins.setdefault(band, []).append((result.confidence, result.right_source))
    return [
        (fmean(confidence for confidence, _ in members), Share.of(right for _, right in members))
        for _, members in sorted(bins.items())
    ]


def reliability_plot(results: Sequence[Result]) -> str:
    plot = Plot("Reliability of the confidence, with 95% intervals", "Confidence", "Covered, by the first document")
    plot.line([(0, 0), (1, 1)], MUTED, width=1)
    for confidence, right in reliability_bins(results):
        plot.line([(confidence, bound) for bound in right.interval], LINE)
        plot.dot((confidence, right.value), f"n = {right.total}", LINE)
    return plot.svg()


def _position(point: Point) -> Point:
    return LEFT + point[0] * (RIGHT - LEFT), BOTTOM - point[1] * (BOTTOM - TOP)


def _text(x: float, y: float, text: str, style: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(text)}</text>'
