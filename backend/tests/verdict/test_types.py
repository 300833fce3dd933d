import pytest
from pydantic import ValidationError

from grounded.messages import Messages
from grounded.verdict.combine import Inputs, combine
from grounded.verdict.types import Question, Verdict
from tests.support.rulings import answered, passage, refused

ASKED = "How long does a refund take?"
ANSWER = answered(ASKED, passage("A refund takes five days."))


def rebuilt(value, **changes):
    return type(value)(**dict(value) | changes)


def test_an_answer_cannot_be_built_without_a_citation():
    decision = combine(Messages(None).read(ASKED), [ANSWER], Inputs(Question(text=ASKED)))
    for answer in (ANSWER, decision):
        with pytest.raises(ValidationError, match="needs a citation"):
            rebuilt(answer, citations=())


def test_a_refusal_cannot_be_built_without_a_search_that_ran():
    with pytest.raises(ValidationError, match="needs a search"):
        rebuilt(refused("Do you sell gift cards?"), checked=())


def test_a_verdict_cannot_be_built_on_the_reason_of_another():
    with pytest.raises(ValidationError, match="no reason for"):
        rebuilt(ANSWER, verdict=Verdict.REFUSED)
