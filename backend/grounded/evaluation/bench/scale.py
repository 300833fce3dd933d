"""A server with a large knowledge base, beside one with a hundredth of it."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter

from grounded.core.errors import UnavailableError
from grounded.evaluation.bench.corpus import Author, padded_data_dir
from grounded.evaluation.bench.results import BenchResult, duration, slow_down
from grounded.evaluation.bench.rig import Rig
from grounded.evaluation.bench.server import ServerProcess, serving
from grounded.evaluation.bench.timing import medians_in_turns
from grounded.evaluation.bench.verdict import WARM_UP

QUESTIONS = 48
ADDED = 12


def measure_scale(rig: Rig) -> Iterator[BenchResult]:
    few = rig.large // 100
    small_dir, large_dir = padded_data_dir(rig, few), padded_data_dir(rig, rig.large)
    author = Author(seed=4)
    added = [(f"added-{number}.md", author.article()[0].text) for number in range(ADDED)]
    began = perf_counter()
    with serving(rig, small_dir) as small, serving(rig, large_dir) as large:
        filling = perf_counter() - began
        for server in (small, large):
            server.wait_for_models()
            server.ask(WARM_UP)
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
    yield BenchResult(work=work, value=large.peak_bytes / 1e9, unit="GB", target=2.5, notes=[note])

    began = perf_counter()
    with serving(rig, large_dir):
        yield BenchResult(work=f"A warm start at {rig.large:,} chunks", value=perf_counter() - began, unit="s")


def _add(server: ServerProcess, document: tuple[str, str]) -> None:
    filename, text = document
    server.upload(filename, text)
    last_paragraph = text.splitlines()[-1]
    if filename not in server.filenames_found(last_paragraph):
        raise UnavailableError(f"{filename} was uploaded, and a search did not find it.")
