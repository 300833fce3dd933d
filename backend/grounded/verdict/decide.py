"""From a message to its decision. It stores nothing and calls no chat model."""

from collections.abc import Callable, Sequence

from grounded.core.errors import UnavailableError
from grounded.core.redaction.masks import mask_secrets
from grounded.knowledge import Audience, Index
from grounded.messages import Request, find_requests, standalone
from grounded.verdict.combine import combine, inconclusive
from grounded.verdict.confirmed import answering, confirmed, precedents_sha256
from grounded.verdict.conflicts import unless_contradicted
from grounded.verdict.history import History
from grounded.verdict.judge import Judge
from grounded.verdict.meaning import Meaning
from grounded.verdict.types import Decision, Precedent, Question, Reason, Ruling

Precedents = Callable[[Audience], Sequence[Precedent]]


class Decider:
    def __init__(self, index: Index, judge: Judge, precedents: Precedents, meaning: Meaning) -> None:
        self._index = index
        self._precedents = precedents
        self._meaning = meaning
        self._history = History(index, judge, meaning)

    def decide(self, question: Question, earlier: Sequence[str] = ()) -> Decision:
        """`earlier` is what the turns before it asked, oldest first."""
        try:
            snapshot = self._index.snapshot(question.audience)
            if not snapshot.documents:
                return undecided(question, "No documents are loaded.", Reason.EMPTY_KNOWLEDGE_BASE, snapshot.sha256)
            precedents = self._precedents(question.audience)
            rulings = [self._rule(request, earlier, question, precedents) for request in _requests_in(question)]
        except UnavailableError as error:
            return undecided(question, str(error))
        return combine(question.text, rulings, snapshot.sha256, precedents_sha256(precedents))

    def _rule(
        self, request: Request, earlier: Sequence[str], question: Question, precedents: Sequence[Precedent]
    ) -> Ruling:
        ruling = self._history.rule(request, earlier, question)
        if ruling.reason is Reason.DESTRUCTIVE_REQUEST:
            return ruling
        precedent = answering(standalone(ruling.request), precedents, self._meaning)
        if precedent and (chunk := self._index.chunk(precedent.chunk_id)):
            return confirmed(ruling, precedent, chunk, len(precedents))
        return unless_contradicted(ruling, self._meaning)


def undecided(question: Question, because: str, reason: Reason = Reason.SEARCH_FAILED, kb_sha256: str = "") -> Decision:
    rulings = [inconclusive(request, reason, because) for request in _requests_in(question)]
    return combine(question.text, rulings, kb_sha256)


def _requests_in(question: Question) -> list[Request]:
    """Secrets are masked first, so that none can reach a note, a draft, a model or a list of missing words."""
    found = find_requests(mask_secrets(question.text))
    # A request that the operator left as it was keeps the story and the log that came with it.
    by_text = {request.text: request for request in found}
    corrected = [text.strip() for text in map(mask_secrets, question.requests)]
    return [by_text.get(text) or Request(text=text) for text in corrected] or found
