"""Rules on a request that comes after others in a conversation."""

from collections.abc import Sequence

from grounded.core.english.terms import terms
from grounded.core.english.words import subject_words
from grounded.knowledge import Audience, Index, Passage, normalised_scores
from grounded.messages import MEASURES, Request, is_destructive, is_fragment, spelled_out, with_history
from grounded.verdict.examination import leads_among
from grounded.verdict.judge import Judge
from grounded.verdict.meaning import Meaning
from grounded.verdict.types import Confidence, Question, Reason, Ruling, Verdict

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


def misses_what_is_new(ruling: Ruling) -> bool:
    """Whether the passage has none of the follow-up's own words, and so speaks only to the earlier question."""
    new = set(subject_words(ruling.request.text)) - set(subject_words(ruling.request.context)) - MEASURES
    return bool(new) and new <= set(ruling.missing_terms)


def as_a_lead(ruling: Ruling) -> Ruling:
    because = "The closest passage answers the earlier question, and may not answer this one."
    return ruling.changed(
        verdict=Verdict.REFUSED,
        reason=Reason.LOW_CONFIDENCE,
        because=because,
        citations=(),
        closest=leads_among(ruling.retrieved),
        confidence=Confidence(label="medium", score=0.5, explanation=because, calibrated=False),
    )
