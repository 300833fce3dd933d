import pytest
from pydantic import ValidationError

from grounded.verdict.combine import combine
from grounded.verdict.types import Decision, Verdict
from tests.support.rulings import answered, passage, refused

ANSWER = answered("How long does a refund take?", passage("A refund takes five days."))


def test_an_answer_cannot_be_built_without_a_citation():
    with pytest.raises(ValidationError, match="needs a citation"):
        ANSWER.changed(citations=())
    with pytest.raises(ValidationError, match="needs a citation"):
        Decision(**dict(combine(ANSWER.request.text, [ANSWER], kb_sha256="")) | {"citations": ()})


def test_a_refusal_cannot_be_built_without_a_search_that_ran():
    with pytest.raises(ValidationError, match="needs a search"):
        refused("Do you sell gift cards?").changed(checked=())


def test_a_verdict_cannot_be_built_on_the_reason_of_another():
    with pytest.raises(ValidationError, match="no reason for"):
        ANSWER.changed(verdict=Verdict.REFUSED)
