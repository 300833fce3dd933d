"""The contract that every Reader keeps."""

import pytest

from grounded.app.wiring import local_models
from grounded.messages import Request
from grounded.verdict.readers import reader_of
from grounded.verdict.split_passage import SplitPassage
from tests.support.rulings import passage

REQUEST = Request(text="How long does a refund take?")
ANSWER = SplitPassage.of(passage("We are a small shop.\n\nA refund takes five business days.", "Refunds"))
OTHER = SplitPassage.of(passage("The office has a blue door. " * 200, "Visiting"))


@pytest.fixture(params=["trained", "cross-encoder", "words"])
def reader(request, models):
    return reader_of({"trained": models.reader, "cross-encoder": models.reranker, "words": None}[request.param])


def test_every_sentence_gets_a_score_and_the_answer_the_best(reader):
    answer, other = reader.read(REQUEST, [ANSWER, OTHER])
    assert (len(answer.quotes), len(other.quotes)) == (2, 200)
    assert answer.quotes[1] > 0 > answer.quotes[0]


def test_a_named_reader_says_which_passage_answers_and_another_says_nothing(reader):
    answer, other = reader.read(REQUEST, [ANSWER, OTHER])
    assert answer.answers > 0 > other.answers if reader.name else answer.answers is other.answers is None


def test_a_reading_does_not_depend_on_its_neighbours(reader):
    assert reader.read(REQUEST, [OTHER, ANSWER])[1] == reader.read(REQUEST, [ANSWER])[0]


def test_nothing_to_read_is_no_error(reader):
    assert reader.read(REQUEST, []) == []
    assert list(reader.read(REQUEST, [SplitPassage("Refunds", ())])[0].quotes) == []


def test_the_larger_reader_of_the_first_release_now_names_the_shipped_one(settings, models):
    released = type(settings)(reader_model="google/flan-t5-base", _env_file=None)
    assert local_models(released).reader.name == models.reader.name
