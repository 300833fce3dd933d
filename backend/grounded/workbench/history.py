"""Rules on a request that comes after others in a conversation."""

from collections.abc import Sequence

from grounded.domain.evidence import Audience, Passage
from grounded.domain.verdicts import Question, Reason, Request, Ruling
from grounded.retrieval.keywords import normalised_scores
from grounded.text.terms import terms
from grounded.verdict.examination import leads_among
from grounded.verdict.followups import as_a_lead, is_fragment, misses_what_is_new, spelled_out, with_history
from grounded.verdict.intent import is_destructive
from grounded.verdict.meaning import Meaning
from grounded.verdict.words import subject_words
from grounded.workbench.index import Index
from grounded.workbench.judge import Judge

TURNS_OF_A_TOPIC = 2
# Of cosine plus BM25. Any less, and the conversation overturns as many right choices as wrong ones.
CLEARLY_CLOSER = 0.25


class History:
    def __init__(self, index: Index, judge: Judge, meaning: Meaning) -> None:
        self._index = index
        self._judge = judge
        self._meaning = meaning

    def rule(self, request: Request, earlier: Sequence[str], question: Question) -> Ruling:
        followed = with_history(request, earlier)
        if followed == request:
            return self._on_topic(request, earlier, question)
        if not followed.context or is_destructive(request.text):
            return self._rule(followed, question)
        ruling = self._rule(spelled_out(followed), question).changed(request=followed)
        if not misses_what_is_new(ruling):
            return ruling
        if is_fragment(request.text):
            # "What about refunds?" has turned to another subject.
            return self._rule(request, question)
        return as_a_lead(ruling) if ruling.citations else ruling

    def _on_topic(self, request: Request, earlier: Sequence[str], question: Question) -> Ruling:
        """The conversation only chooses between passages that answer the request as it stands, word for word."""
        ruling = self._rule(request, question)
        topic = [text for text in earlier if subject_words(text)][-TURNS_OF_A_TOPIC:]
        leads = leads_among(ruling.retrieved)
        if not topic or len(leads) < 2 or ruling.reason is Reason.DESTRUCTIVE_REQUEST:
            return ruling
        best, *others = self._closeness(leads, topic, question.audience)
        for lead, closeness in zip(leads[1:], others, strict=True):
            if closeness - best > CLEARLY_CLOSER:
                other = self._rule(request, question, first=lead.chunk_id)
                if other.citations and set(other.missing_terms) <= set(ruling.missing_terms):
                    return other
        return ruling

    def _closeness(self, passages: Sequence[Passage], topic: Sequence[str], audience: Audience) -> list[float]:
        texts = [passage.searched_text for passage in passages]
        statistics = self._index.term_weights(terms(" ".join(topic)), audience)
        by_keywords = normalised_scores([terms(text) for text in texts], statistics)
        by_meaning = self._meaning.mean_similarities(texts, topic) or [0.0] * len(texts)
        return [keywords + meaning for keywords, meaning in zip(by_keywords, by_meaning, strict=True)]

    def _rule(self, request: Request, question: Question, first: str | None = None) -> Ruling:
        return self._judge.rule(
            request, audience=question.audience, rerank=question.rerank, strictness=question.strictness, first=first
        )
