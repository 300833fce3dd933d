"""Fifty small workspaces on one server, beside one workspace as large as them all, and one as small as each."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

from grounded.app.backup import back_up, restore
from grounded.core.callers import DEFAULT_WORKSPACE
from grounded.evaluation.bench.corpus import padded_data_dir
from grounded.evaluation.bench.results import BenchResult, duration, slow_down
from grounded.evaluation.bench.rig import Rig
from grounded.evaluation.bench.server import ServerProcess, serving
from grounded.evaluation.bench.timing import medians_in_turns
from grounded.evaluation.bench.verdict import WARM_UP

WORKSPACES = (DEFAULT_WORKSPACE, *(f"brand-{number}" for number in range(2, 51)))
STARTS = 3
QUESTIONS = 48


class StartOfWorkspaces(NamedTuple):
    listening: float
    first_answer: float
    all_answered: float
    peak_bytes: int


def measure_workspaces(rig: Rig) -> Iterator[BenchResult]:
    each = rig.large // 100
    small_dir, large_dir = padded_data_dir(rig, each), padded_data_dir(rig, each * len(WORKSPACES))
    many_dir = _multiplied(rig, small_dir)
    rivals = partial(_start, rig, many_dir, WORKSPACES), partial(_start, rig, large_dir, WORKSPACES[:1])
    # The first start fills Chroma, and is not counted.
    _, *starts = ([start() for start in rivals] for _ in range(1 + STARTS))
    many, large = (StartOfWorkspaces(*map(median, zip(*runs, strict=True))) for runs in zip(*starts, strict=True))

    what = f"{len(WORKSPACES)} workspaces of {each:,} chunks, beside one of {each * len(WORKSPACES):,}"
    note = f"{many.peak_bytes / 1e9:.2f} GB beside {large.peak_bytes / 1e9:.2f} GB, once every workspace has answered."
    share = many.peak_bytes / large.peak_bytes
    yield BenchResult(work=f"Peak memory of {what}", value=share, unit="times as much", target=1.5, notes=[note])
    notes = (
        f"It listens after {duration(many.listening)}, beside {duration(large.listening)}.",
        f"Asked one after another, all its workspaces have answered after {duration(many.all_answered)}.",
    )
    yield slow_down(f"From a start to the first answer, of {what}", many.first_answer, large.first_answer, 1, notes)

    with serving(rig, many_dir) as shared, serving(rig, small_dir) as alone:
        _warm(shared, WORKSPACES)
        _warm(alone, WORKSPACES[:1])
        in_shared, in_own = partial(_ask, shared, WORKSPACES[-1], alone), partial(_ask, alone, WORKSPACES[0], shared)
        times = medians_in_turns(rig.some_questions(QUESTIONS), in_shared, in_own)
    note = "Beside a server of its own. Each server is suspended while the other answers."
    yield slow_down(f"A verdict in one of {len(WORKSPACES)} workspaces", times[0], times[1], 1.1, [note])


def _multiplied(rig: Rig, data_dir: Path) -> Path:
    file, many_dir = rig.new_folder() / "workspace.db", rig.new_folder()
    with rig.open_workspace(data_dir, rig.models) as original, rig.open_workspace(many_dir, rig.models) as copy:
        back_up(original.server.directory, file, DEFAULT_WORKSPACE)
        for workspace in WORKSPACES:
            restore(file, copy.server.directory, workspace)
    return many_dir


def _start(rig: Rig, data_dir: Path, workspaces: Sequence[str]) -> StartOfWorkspaces:
    began = perf_counter()
    with serving(rig, data_dir) as server:
        listening = perf_counter() - began
        server.ask(WARM_UP, workspaces[-1])
        first_answer = perf_counter() - began
        for workspace in workspaces[:-1]:
            server.ask(WARM_UP, workspace)
        all_answered = perf_counter() - began
        server.wait_for_models()
    return StartOfWorkspaces(listening, first_answer, all_answered, server.peak_bytes)


def _warm(server: ServerProcess, workspaces: Sequence[str]) -> None:
    server.wait_for_models()
    for workspace in workspaces:
        server.ask(WARM_UP, workspace)


def _ask(server: ServerProcess, workspace: str, rival: ServerProcess, question: str) -> None:
    """What fifty idle workspaces cost would otherwise be charged to both."""
    with rival.suspended():
        server.ask(question, workspace)
