"""What the desk would have drafted for a ticket. It goes past `Ask`, so it leaves no turn, gap or proposal."""

from dataclasses import dataclass

from grounded.core.errors import UnavailableError
from grounded.core.excerpts import excerpt
from grounded.desk.gaps.refusals import origin_of, refusals_in
from grounded.desk.history.types import PastTicket
from grounded.desk.suggestions.classifiers import TextModels
from grounded.desk.suggestions.particulars import Particulars
from grounded.desk.trial.threshold import setting_in
from grounded.desk.trial.types import Handling, TrialDraft
from grounded.knowledge import Audience
from grounded.replies import Parts, Replies, text_of
from grounded.verdict import Decider, Decision, Question, Reason, Verdict


@dataclass(frozen=True)
class Rehearsal:
    decider: Decider
    replies: Replies
    models: TextModels

    def draft(self, ticket: PastTicket) -> TrialDraft:
        decision = self._decide(Question(text=ticket.text))
        parts, thresholds = self.replies.draft(decision), decision.provenance.thresholds
        gate = setting_in(thresholds) if thresholds else None
        fullest, fullest_parts = decision, parts
        if gate and gate.thresholds["lenient"] <= _least_confidence(decision) < gate.threshold:
            fullest = self._decide(Question(text=ticket.text, strictness="lenient"))
            fullest_parts = self.replies.draft(fullest)
        can_be_drafted = _handling(fullest_parts) == "drafted"
        refusal = next(iter(refusals_in(decision, "", Audience.TEAM)), None)
        return TrialDraft(
            handling=_handling(parts),
            text=text_of(parts),
            because=decision.because,
            sources=list({quote.document_id: origin_of(quote) for quote in decision.citations}.values()),
            held_back=text_of(fullest_parts) if can_be_drafted and fullest is not decision else "",
            confidence=_least_confidence(fullest) if can_be_drafted else None,
            surest_part=max((p.confidence.score for p in decision.parts if p.verdict is Verdict.ANSWERED), default=0),
            open_request=excerpt(Particulars(ticket.people, self.models).cut_from(refusal.request)) if refusal else "",
            lead=refusal.diagnosis.lead if refusal else None,
            gate=gate,
        )

    def _decide(self, question: Question) -> Decision:
        """A search that did not run would otherwise count as a hand-off."""
        decision = self.decider.decide(question)
        if decision.reason is Reason.SEARCH_FAILED:
            raise UnavailableError(decision.because)
        return decision


def _handling(parts: Parts) -> Handling:
    kinds = {part.kind for part in parts}
    return "handed_off" if "answer" not in kinds else "partly_drafted" if "holding" in kinds else "drafted"


def _least_confidence(decision: Decision) -> float:
    return min(part.confidence.score for part in decision.parts)
