from grounded.core.errors import UnavailableError
from grounded.knowledge.index.scan import ScanIndex
from grounded.verdict.types import Question
from tests.support.documents import add


def test_a_failed_search_concludes_nothing_and_says_why(workspace, monkeypatch):
    def fail(*_):
        raise UnavailableError("The vector index is down.")

    add(workspace, {"refunds.md": "# Refunds\n\nA refund takes five days."})
    monkeypatch.setattr(ScanIndex, "nearest", fail)

    decision = workspace.decider.decide(Question(text="How long does a refund take?"))
    assert (decision.verdict, decision.reason) == ("CANNOT_CONCLUDE", "search_failed")
    assert "The vector index is down." in decision.because
