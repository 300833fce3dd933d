"""Asks refused requests again once the documents or the confirmations have changed."""

from grounded.core.errors import UnavailableError
from grounded.desk.feedback.store import ConfirmationStore
from grounded.desk.gaps.refusals import basis_of, diagnose, origin_of
from grounded.desk.gaps.types import Diagnosis, Refusal
from grounded.knowledge import Audience, Citation, Index
from grounded.verdict import Decider, Question, Reason, Verdict, precedents_sha256, resembling

# A new passage that ranks below these would not be quoted, so it is no reason to judge a request again.
CONTENDERS = 3


class GapReview:
    """The state of the documents and confirmations at one moment, against which refusals are checked."""

    def __init__(self, index: Index, decider: Decider, confirmations: ConfirmationStore) -> None:
        self._index = index
        self._decider = decider
        self._precedents = {audience: confirmations.precedents(audience) for audience in Audience}
        self._bases = {
            audience: basis_of(index.snapshot(audience).sha256, precedents_sha256(self._precedents[audience]))
            for audience in Audience
        }

    def is_stale(self, refusal: Refusal) -> bool:
        return refusal.basis != self._bases[refusal.audience]

    def revised(self, refusal: Refusal) -> Refusal:
        current = refusal.model_copy(update={"basis": self._bases[refusal.audience]})
        return self._judged_again(current) if self._may_have_changed(refusal) else current

    def _may_have_changed(self, refusal: Refusal) -> bool:
        """A search costs far less than a verdict, and most changes to the documents touch few gaps."""
        diagnosis = refusal.diagnosis
        if diagnosis.closed_by or diagnosis.conflict:
            return True
        if diagnosis.lead and not self._index.chunk(diagnosis.lead.chunk_id):
            return True
        if resembling(refusal.request, self._precedents[refusal.audience]):
            return True
        contenders = self._index.candidates(refusal.request, refusal.audience, CONTENDERS).passages
        return any(passage.chunk_id not in refusal.seen for passage in contenders)

    def _judged_again(self, refusal: Refusal) -> Refusal:
        question = Question(text=refusal.request, requests=(refusal.request,), audience=refusal.audience)
        decision = self._decider.decide(question)
        if decision.reason is Reason.SEARCH_FAILED:
            raise UnavailableError(decision.because)
        if decision.verdict is not Verdict.ANSWERED:
            diagnosis = self._keeping_lead(diagnose(decision.parts[0], decision), refusal.diagnosis)
        elif decision.reason is Reason.CONFIRMED:
            article = origin_of(decision.citations[0])
            diagnosis = Diagnosis(kind="not_recognised", lead=article, closed_by=article)
        elif _was_passed_over(decision.citations[0], refusal):
            diagnosis = refusal.diagnosis
        else:
            diagnosis = refusal.diagnosis.model_copy(update={"closed_by": origin_of(decision.citations[0])})
        seen = tuple(passage.chunk_id for passage in decision.retrieved)
        return refusal.model_copy(update={"diagnosis": diagnosis, "seen": seen})

    def _keeping_lead(self, new: Diagnosis, old: Diagnosis) -> Diagnosis:
        """The lead may have been found by the rest of the ticket, which is not kept."""
        stands = old.lead and not old.closed_by and self._index.chunk(old.lead.chunk_id)
        return old if stands and new.kind == "not_written" else new


def _was_passed_over(citation: Citation, refusal: Refusal) -> bool:
    """Away from its ticket a request can pass on the very passage that it was refused on. That closes nothing."""
    return citation.chunk_id in refusal.seen and not (refusal.diagnosis.closed_by or refusal.diagnosis.conflict)
