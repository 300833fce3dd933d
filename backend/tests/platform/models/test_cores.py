import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from grounded.platform.models.cores import WORKERS, spread


@pytest.mark.parametrize("count", [0, 1, 2, 100])
def test_results_keep_the_order_of_their_items(count):
    assert spread(str, range(count), size=lambda number: number % 7) == [str(number) for number in range(count)]


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        spread(lambda number: 1 / number, [2, 1, 0], size=abs)


def test_a_question_is_not_queued_behind_a_long_batch():
    chunks, under_way, done = range(300), threading.Event(), []

    def work(item):
        under_way.set()
        # Chunks crawl until the question has had its turn.
        answered.wait(0.05)
        done.append(item)

    answered = threading.Event()
    with ThreadPoolExecutor() as callers:
        callers.submit(spread, work, chunks, size=abs)
        under_way.wait()
        spread(work, ["question", "question"], size=len)
        answered.set()

    assert len(done) == len(chunks) + 2
    assert done.index("question") < len(chunks) - 2 * WORKERS
