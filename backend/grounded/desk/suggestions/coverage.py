"""Whether the documents already answer a suggestion's question, and whether they contradict its answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from grounded.core.english.terms import terms
from grounded.core.errors import UnavailableError
from grounded.core.markdown.sentences import sentence_spans
from grounded.core.values import id_of
from grounded.desk.gaps.refusals import origin_of
from grounded.desk.suggestions.types import Contradiction, Coverage
from grounded.knowledge import Audience, Citation, Index
from grounded.messages import Request
from grounded.verdict import Decider, Decision, Question, Reason, Verdict, compare

CONTENDERS = 3
SURE_CONTRADICTION = 0.9


@dataclass(frozen=True)
class CoverageCheck:
    """Only public documents count, since an internal one gives the customer no answer."""

    index: Index
    decider: Decider

    def basis(self) -> str:
        return self.index.snapshot(Audience.CUSTOMERS).sha256

    def contenders(self, question: str) -> str:
        """Changes with the passages that could answer. A search costs far less than a verdict."""
        passages = self.index.candidates(question, Audience.CUSTOMERS, CONTENDERS).passages
        return id_of(*sorted(passage.chunk_id for passage in passages))

    def of(self, question: str, answers: Sequence[str]) -> list[Coverage]:
        decision = self.decider.decide(Question(text=question, requests=(question,), audience=Audience.CUSTOMERS))
        if decision.reason is Reason.SEARCH_FAILED:
            raise UnavailableError(decision.because)
        article = origin_of(decision.citations[0]) if decision.verdict is Verdict.ANSWERED else None
        return [Coverage(answered_by=article, conflict=self._conflict(decision, answer)) for answer in answers]

    def _conflict(self, decision: Decision, answer: str) -> Contradiction | None:
        """The answer is compared as the document that it would become, with a mere lead too."""
        quotes = decision.citations or tuple(lead.cite() for lead in decision.closest[:1])
        passages = [each for each in decision.retrieved if each.chunk_id in {quote.chunk_id for quote in quotes}]
        if not passages:
            return None
        own = {"document_id": "", "heading": decision.question, "columns": "", "text": answer}
        compared = [*passages, passages[0].model_copy(update=own)]
        conflict = compare(Request(text=decision.question), quotes, compared, self.decider.meaning).conflict
        if conflict and not conflict[1].document_id:
            return Contradiction(said=conflict[1].quote, documented=conflict[0])
        return self._denial(answer, decision.citations[0]) if decision.citations else None

    def _denial(self, answer: str, quote: Citation) -> Contradiction | None:
        """Both answer one question, so less is needed here than between two documents: a miss would hide the reply."""
        quoted = set(terms(quote.quote))
        sentences = (answer[start:end] for start, end in sentence_spans(answer))
        said = max(sentences, key=lambda sentence: len(quoted.intersection(terms(sentence))))
        inferences = self.decider.meaning.inferences(quote.quote, said)
        denies = inferences and all(inference["contradiction"] >= SURE_CONTRADICTION for inference in inferences)
        return Contradiction(said=said, documented=quote) if denies else None
