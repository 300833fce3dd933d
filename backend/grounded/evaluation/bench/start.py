"""How soon a server or a command gives its first verdict."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

from grounded.evaluation.bench.results import BenchResult, duration, slow_down
from grounded.evaluation.bench.rig import Rig
from grounded.evaluation.bench.server import PATIENCE_SECONDS, serving
from grounded.evaluation.bench.timing import seconds

STARTS = 5
IMPORTS = "import fastapi, chromadb, onnxruntime"


class StartTimes(NamedTuple):
    """Seconds from starting the process."""

    healthy: float
    answered: float


def timed_start(rig: Rig, data_dir: Path, question: str) -> StartTimes:
    began = perf_counter()
    with serving(rig, data_dir) as server:
        healthy = perf_counter() - began
        server.ask(question)
        return StartTimes(healthy, perf_counter() - began)


def median_start(starts: Sequence[StartTimes]) -> StartTimes:
    return StartTimes(*map(median, zip(*starts, strict=True)))


def measure_start(rig: Rig) -> Iterator[BenchResult]:
    data_dir, questions = rig.loaded_data_dir, rig.some_questions(STARTS)
    importing = partial(subprocess.run, [sys.executable, "-P", "-c", IMPORTS], check=True, timeout=PATIENCE_SECONDS)
    starts, imports = [], []
    for question in questions:
        starts.append(timed_start(rig, data_dir, question))
        imports.append(seconds(importing))
    start = median_start(starts)
    note = f"Until /health answers, beside `{IMPORTS}`. The first verdict comes at {duration(start.answered)}."
    yield slow_down("A warm start of the server", start.healthy, median(imports), 2, [note])

    with serving(rig, data_dir) as server:
        server.wait_for_models()
        commands = [seconds(partial(server.ask_by_command, question)) for question in questions]
    yield BenchResult(work="`grounded ask --quote-only` beside a running server", value=median(commands), unit="s")
