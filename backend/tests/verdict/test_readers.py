import pytest

from grounded.verdict.readers import local_reader


@pytest.mark.slow
def test_a_t5_reader_prefers_the_passage_that_answers(settings):
    reader = local_reader("google/flan-t5-base", settings.cache_dir)
    question = "How long does a refund take?"
    passages = ["A refund takes five business days.", "The office has a blue door. " * 200]
    (no, yes), (long_no, long_yes) = reader.classify([(question, passage) for passage in passages])
    assert reader.labels == ("no", "yes")
    assert yes - no > 0 > long_yes - long_no
