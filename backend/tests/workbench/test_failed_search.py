from grounded.adapters.vectors.scan import ScanIndex
from grounded.domain.errors import UnavailableError
from grounded.domain.verdicts import Question
from tests.support.documents import add


def test_a_failed_search_concludes_nothing_and_says_why(workbench, monkeypatch):
    def fail(*_):
        raise UnavailableError("The vector index is down.")

    add(workbench, {"refunds.md": "# Refunds\n\nA refund takes five days."})
    monkeypatch.setattr(ScanIndex, "nearest", fail)

    decision = workbench.decider.decide(Question(text="How long does a refund take?"))
    assert (decision.verdict, decision.reason) == ("CANNOT_CONCLUDE", "search_failed")
    assert "The vector index is down." in decision.because
