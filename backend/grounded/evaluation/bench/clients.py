"""Many clients at once, beside one."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from statistics import median
from time import perf_counter

from grounded.evaluation.bench.results import BenchResult, slow_down, speed_up
from grounded.evaluation.bench.rig import Rig
from grounded.evaluation.bench.server import ServerProcess, serving
from grounded.evaluation.bench.timing import seconds
from grounded.evaluation.bench.verdict import WARM_UP

CLIENTS = 32
QUESTIONS = 3 * CLIENTS


def measure_clients(rig: Rig) -> Iterator[BenchResult]:
    questions = list(islice(cycle(rig.some_questions(QUESTIONS)), QUESTIONS))
    with serving(rig, rig.loaded_data_dir) as server, ThreadPoolExecutor(CLIENTS) as clients:
        server.wait_for_models()
        server.ask(WARM_UP)
        # The single client has a turn before the crowd and one after, so that a change in the machine's load is shared.
        alone = sum(_waits(server, questions[::2]))
        began = perf_counter()
        shares = clients.map(partial(_waits, server), (questions[client::CLIENTS] for client in range(CLIENTS)))
        waits = [wait for share in shares for wait in share]
        together = perf_counter() - began
        alone += sum(_waits(server, questions[1::2]))
    note = f"{QUESTIONS / together:.1f} verdicts a second, beside {QUESTIONS / alone:.1f} for one client."
    yield speed_up(f"Verdicts for {CLIENTS} clients", together / QUESTIONS, alone / QUESTIONS, 1, [note])
    note = "Beside their median wait. A starved client would wait until the others had finished."
    yield slow_down(f"The longest wait among {CLIENTS} clients", max(waits), median(waits), 2, [note])


def _waits(server: ServerProcess, questions: list[str]) -> list[float]:
    return [seconds(partial(server.ask, question)) for question in questions]
