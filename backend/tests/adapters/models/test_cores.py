import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from grounded.adapters.models.cores import WORKERS, spread


@pytest.mark.parametrize("count", [0, 1, 2, 100])
def test_results_keep_the_order_of_their_items(count):
    assert spread(str, range(count)) == [str(number) for number in range(count)]


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        spread(lambda number: 1 / number, [2, 1, 0])


def test_a_long_batch_queues_only_a_few_items_ahead_of_a_question():
    taken, release, busy = [], threading.Event(), threading.Barrier(WORKERS + 1)

    class Chunks(list):
        def __iter__(self):
            for number in super().__iter__():
                taken.append(number)
                yield number

    def embed(number):
        if number < WORKERS:
            busy.wait()
        release.wait()

    with ThreadPoolExecutor() as callers:
        ingest = callers.submit(spread, embed, Chunks(range(1000)))
        busy.wait()
        queued_ahead = len(taken)
        release.set()

    assert queued_ahead <= 2 * WORKERS + 1
    assert len(ingest.result()) == 1000
