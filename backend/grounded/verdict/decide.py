"""From a message to its decision. It stores nothing and calls no chat model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grounded.core.errors import UnavailableError
from grounded.core.redaction.masks import mask_secrets
from grounded.knowledge import Audience, Index
from grounded.messages import Message, Messages, Request
from grounded.verdict import rulings
from grounded.verdict.combine import Inputs, combine
from grounded.verdict.confirmed import answering, precedents_sha256
from grounded.verdict.conflicts import compare
from grounded.verdict.judge import Assessment, Judge, names_codes
from grounded.verdict.meaning import Meaning
from grounded.verdict.quotes import quotes
from grounded.verdict.types import Decision, Precedent, Question, Reason, Ruling, Strictness

Precedents = Callable[[Audience], Sequence[Precedent]]


@dataclass(frozen=True)
class Decider:
    messages: Messages
    index: Index
    judge: Judge
    precedents: Precedents
    meaning: Meaning
    strictness: Strictness = "balanced"

    def decide(self, question: Question, earlier: Sequence[str] = ()) -> Decision:
        """`earlier` is what the turns before it asked, oldest first."""
        message, inputs = self.read(question.text, earlier, question.requests), Inputs(question, earlier)
        try:
            snapshot = self.index.snapshot(question.audience)
            inputs = replace(inputs, kb_sha256=snapshot.sha256)
            if not snapshot.documents:
                return _undecided(message, inputs, Reason.EMPTY_KNOWLEDGE_BASE, "No documents are loaded.")
            precedents = self.precedents(question.audience)
            ruled = [self._rule(request, question, earlier, precedents) for request in message.requests]
        except UnavailableError as error:
            return _undecided(message, inputs, Reason.SEARCH_FAILED, str(error))
        return combine(message, ruled, replace(inputs, confirmations_sha256=precedents_sha256(precedents)))

    def read(self, text: str, earlier: Sequence[str] = (), corrected: Sequence[str] = ()) -> Message:
        """Secrets are masked first, so that none can reach a note, a draft, a model or a list of missing words."""
        return self.messages.read(mask_secrets(text), earlier, list(map(mask_secrets, corrected)))

    def _rule(
        self, request: Request, question: Question, earlier: Sequence[str], precedents: Sequence[Precedent]
    ) -> Ruling:
        if request.kind == "nothing":
            return rulings.nothing_asked(request)
        strictness = question.strictness or self.strictness
        found = self.judge.assess(request, question.audience, question.rerank)
        if request.kind == "question":
            precedent = answering(request.standalone, precedents, self.meaning)
            chunk = self.index.chunk(precedent.chunk_id) if precedent else None
            # The same words can come with a story about another code.
            if precedent and chunk and names_codes(f"{precedent.question}\n{chunk.text}", request):
                return rulings.confirmed(found, strictness, precedent, chunk, len(precedents))
        found = self._on_topic(found, strictness, earlier)
        if grounds := rulings.grounds_by_rule(found) or rulings.grounds_by_score(found, strictness):
            return rulings.refused(found, strictness, *grounds)
        citations = quotes(found.candidates, found.gate.thresholds[strictness], request.codes)
        if any(citation.is_unclear for citation in citations):
            return rulings.refused(found, strictness, Reason.LOW_CONFIDENCE, rulings.UNCLEAR_FIGURE)
        comparison = compare(request, citations, found.ranked, self.meaning)
        if comparison.conflict:
            return rulings.conflicting(found, strictness, comparison)
        return rulings.answered(found, strictness, citations, comparison)

    def _on_topic(self, found: Assessment, strictness: Strictness, earlier: Sequence[str]) -> Assessment:
        """Of two documents that both answer, the conversation chooses. It never makes a passage answer."""
        passing = [each for each in found.candidates if each.probability >= found.gate.thresholds[strictness]]
        if not earlier or len({each.passage.document_id for each in passing}) < 2:
            return found
        closeness = self.meaning.mean_similarities([each.text.whole for each in passing], earlier[-1:])
        chosen = passing[closeness.index(max(closeness))] if closeness else passing[0]
        return replace(found, candidates=[chosen, *(each for each in found.candidates if each is not chosen)])


def undecided(question: Question, because: str) -> Decision:
    """For when a verdict cannot be given at all. It waits for no model."""
    message = Messages(None).read(mask_secrets(question.text), corrected=list(map(mask_secrets, question.requests)))
    return _undecided(message, Inputs(question), Reason.SEARCH_FAILED, because)


def _undecided(message: Message, inputs: Inputs, reason: Reason, because: str) -> Decision:
    return combine(message, [rulings.inconclusive(request, reason, because) for request in message.requests], inputs)
