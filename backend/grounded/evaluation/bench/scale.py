"""A server with a large knowledge base, beside one with a small one."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

from grounded.core.errors import UnavailableError
from grounded.evaluation.bench.corpus import Author, padded_data_dir
from grounded.evaluation.bench.results import BenchResult, duration, slow_down
from grounded.evaluation.bench.rig import Rig
from grounded.evaluation.bench.server import ServerProcess, serving
from grounded.evaluation.bench.start import STARTS, median_start, timed_start
from grounded.evaluation.bench.timing import medians_in_turns
from grounded.evaluation.bench.verdict import WARM_UP

QUESTIONS = 48
ADDED = 12
FEW = 1_000


def measure_scale(rig: Rig) -> Iterator[BenchResult]:
    few = min(FEW, rig.large // 100)
    small_dir, large_dir = padded_data_dir(rig, few), padded_data_dir(rig, rig.large)
    author = Author(seed=4)
    added = [(f"added-{number}.md", author.article()[0].text) for number in range(ADDED)]
    began = perf_counter()
    with serving(rig, small_dir) as small, serving(rig, large_dir) as large:
        for server in (small, large):
            server.wait_for_models()
            server.ask(WARM_UP)
        filling = perf_counter() - began
        questions = rig.some_questions(QUESTIONS)
        on_large, on_small = medians_in_turns(questions, large.ask, small.ask)
        same = sum(large.verdicts[question] == small.verdicts[question] for question in questions)
        notes = (
            f"Beside {few:,} chunks. Both hold the real documents, and that many chunks of generated text and vectors.",
            f"{same} of {len(questions)} questions get the same verdict from both.",
        )
        yield slow_down(f"A verdict at {rig.large:,} chunks", on_large, on_small, 1.5, notes)

        on_large, on_small = medians_in_turns(added, partial(_add, large), partial(_add, small), turn=3)
        note = "From the upload until a search has found it."
        yield slow_down(f"Adding one document at {rig.large:,} chunks", on_large, on_small, 2, [note])
    note = f"With every model loaded, and without Ollama. It includes filling Chroma, which took {duration(filling)}."
    work = f"The server's peak memory at {rig.large:,} chunks"
    most_gigabytes = 2.5 if rig.large <= 100_000 else 6
    yield BenchResult(work=work, value=large.peak_bytes / 1e9, unit="GB", target=most_gigabytes, notes=[note])
    yield from _starts(rig, large_dir, small_dir)


def _starts(rig: Rig, large_dir: Path, small_dir: Path) -> Iterator[BenchResult]:
    turns = [
        (timed_start(rig, large_dir, question), timed_start(rig, small_dir, question))
        for question in rig.some_questions(STARTS)
    ]
    large, small = map(median_start, zip(*turns, strict=True))
    note = "Until /health answers. The indexes load behind it."
    yield slow_down(f"A warm start at {rig.large:,} chunks", large.healthy, small.healthy, 1.3, [note])
    note = "From starting the process, so with the models and both indexes loaded."
    yield slow_down(f"The first verdict at {rig.large:,} chunks", large.answered, small.answered, 1.3, [note])


def _add(server: ServerProcess, document: tuple[str, str]) -> None:
    filename, text = document
    server.upload(filename, text)
    last_paragraph = text.splitlines()[-1]
    if filename not in server.filenames_found(last_paragraph):
        raise UnavailableError(f"{filename} was uploaded, and a search did not find it.")
