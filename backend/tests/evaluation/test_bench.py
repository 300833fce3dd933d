import pytest

from grounded.evaluation.bench import timing
from grounded.evaluation.bench.corpus import Author
from grounded.evaluation.bench.results import described, slow_down, speed_up


@pytest.mark.parametrize(
    ("figure", "text"),
    [
        (speed_up("Work", 0.1, 0.25, 2, []), "Work: 2.50 times as fast, 100 ms beside 250 ms (target 2: met)"),
        (speed_up("Work", 1, 1.5, 2, []), "Work: 1.50 times as fast, 1.00 s beside 1.50 s (target 2: MISSED)"),
        (
            slow_down("Work", 3, 2, 2, ["Note"]),
            "Work: 1.50 times as slow, 3.00 s beside 2.00 s (target 2: met)\n    Note",
        ),
        (slow_down("Work", 5, 2, 2, []), "Work: 2.50 times as slow, 5.00 s beside 2.00 s (target 2: MISSED)"),
    ],
)
def test_a_figure_is_judged_in_its_own_direction(figure, text):
    assert described(figure) == text


def test_rivals_take_turns_and_each_gets_its_own_median(monkeypatch):
    calls = []
    monkeypatch.setattr(timing, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(timing, "seconds", lambda work: work())

    def rival(factor):
        return lambda item: calls.append(item * factor) or item * factor

    assert timing.medians_in_turns([1, 2, 9], rival(1), rival(10), turn=2) == [2, 20]
    assert calls == [1, 2, 10, 20, 9, 90]


def test_generated_chunks_are_repeatable_slices_of_their_article():
    article, chunks = Author(seed=7).article()

    assert [article.text[chunk.start : chunk.end] for chunk in chunks] == [chunk.text for chunk in chunks]
    assert [article.text.split("\n")[chunk.line - 1] for chunk in chunks] == [chunk.text for chunk in chunks]
    assert Author(seed=7).article()[0] == article != Author(seed=8).article()[0]
