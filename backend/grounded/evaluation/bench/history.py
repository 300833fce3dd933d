"""Importing many solved tickets, beside a tenth of them."""

import csv
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from subprocess import DEVNULL

import psutil

from grounded.core.errors import UnavailableError
from grounded.evaluation.bench.corpus import Author
from grounded.evaluation.bench.results import BenchResult, slow_down
from grounded.evaluation.bench.rig import Rig

SAMPLING_SECONDS = 0.2


def measure_import(rig: Rig) -> Iterator[BenchResult]:
    many = rig.large // 5
    (few_seconds, _), (seconds, memory) = _imported(rig, many // 10), _imported(rig, many)
    note = (
        f"Processor time of `grounded import --read 0`, beside {many // 10:,}. The tickets are generated words, so "
        "nearly each founds a group, which is the slowest case. Reading the 250 commonest adds the same to both."
    )
    yield slow_down(f"Importing {many:,} tickets", seconds, few_seconds, 12, [note])
    yield BenchResult(work=f"Memory while importing {many:,} tickets", value=memory / 1e9, unit="GB", target=2)


def _imported(rig: Rig, count: int) -> tuple[float, int]:
    """The seconds and the most bytes that the command and its parser took."""
    folder, author = rig.new_folder(), Author(seed=3)
    with (folder / "solved.csv").open("w", encoding="utf-8", newline="") as file:
        rows = (_ticket(author, number) for number in range(count))
        csv.writer(file).writerows([("Id", "Subject", "Description", "Reply", "Requester"), *rows])
    command = [sys.executable, "-m", "grounded", "import", "solved.csv", "--read", "0"]
    process = psutil.Popen(command, cwd=folder, env=rig.environment(folder), stdout=DEVNULL)
    seconds: dict[int, float] = {}
    memory = 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children()]
            memory = max(memory, sum(each.memory_info().rss for each in family))
            seconds |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
        time.sleep(SAMPLING_SECONDS)
    if process.returncode:
        raise UnavailableError("`grounded import` failed.")
    return sum(seconds.values()), memory


def _ticket(author: Author, number: int) -> tuple[object, ...]:
    name, subject = author.phrases(2, 2)
    story, asked, *said = author.phrases(5, 10)
    message = f"Hello,\n\n{story}. How do I {asked.lower()}?\n\nThanks,\n{name}"
    return number, subject, message, f"Hi {name},\n\n{'. '.join(said)}.\n\nKind regards,\nAda", name
