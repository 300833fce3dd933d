"""What agents and voice assistants can do: read the customers' documents and ask about them. Every call is audited."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from anyio import to_thread
from pydantic import BaseModel

from grounded.audit import AuditTrail
from grounded.core.callers import Caller
from grounded.core.english.terms import terms
from grounded.core.errors import UnavailableError
from grounded.desk.agents.trail import failure, touched
from grounded.desk.agents.types import (
    Evidence,
    Resolution,
    SearchedDocument,
    SearchTrail,
    Sources,
    Speech,
    SpokenAnswer,
    Topic,
    Topics,
)
from grounded.desk.ask import Ask, checked
from grounded.desk.types import Answer
from grounded.knowledge import Audience, Index, Library, Search
from grounded.replies import MOST_TITLES_NAMED, Wording, spoken
from grounded.verdict import Decision, Question, Verdict, undecided

AUDIENCE = Audience.CUSTOMERS
# Up to this many documents, a search trail lists them all.
SMALL_COLLECTION = 50

Result = TypeVar("Result", bound=BaseModel)
Work = TypeVar("Work")


@dataclass(frozen=True)
class Agents:
    pipeline: Ask
    search: Search
    index: Index
    library: Library
    auditor: AuditTrail

    async def ask(self, question: str, caller: Caller) -> SpokenAnswer:
        answer = await self._answer("ask", question, caller)
        return _view(SpokenAnswer, answer, spoken=await to_thread.run_sync(self._spoken, answer))

    async def say(self, question: str, caller: Caller) -> Speech:
        answer = await self._answer("say", question, caller)
        return Speech(verdict=answer.verdict, spoken=await to_thread.run_sync(self._spoken, answer))

    async def resolve(self, question: str, leads: int, caller: Caller) -> Resolution:
        answer = await self._answer("resolve_or_escalate", question, caller)
        return _view(Resolution, answer.model_copy(update={"closest": answer.closest[:leads]}))

    async def trail(self, question: str, caller: Caller) -> SearchTrail:
        """Keeps no turn: it follows a question that was already asked, which would then count twice as a gap."""
        asked = checked(Question(text=question, audience=AUDIENCE))
        decision = await self.pipeline.queue.run(lambda: self.pipeline.decider.decide(asked))
        outcome = {"question": asked.text, "verdict": decision.verdict, "reason": decision.reason}
        return await self._audited("why_refused", caller, lambda: self._trail(decision), **outcome)

    async def evidence(self, question: str, count: int, caller: Caller) -> Evidence:
        def find() -> Evidence:
            self._audit("get_evidence", caller, question=query)
            if not self.index.snapshot(AUDIENCE).documents:
                raise UnavailableError("No documents are loaded.")
            return Evidence.model_validate(self.search.find(query, audience=AUDIENCE, count=count).model_dump())

        query = checked(Question(text=question)).text
        return await self.pipeline.queue.run(find)

    async def sources(self, caller: Caller) -> Sources:
        documents = await self._audited("sources", caller, lambda: self.library.visible(AUDIENCE))
        return Sources(
            loaded=[document.model_dump() for document in documents if document.status == "ready"],
            failed=[document.model_dump() for document in documents if document.status == "failed"],
        )

    async def topics(self, caller: Caller) -> Topics:
        def outline() -> list[Topic]:
            documents = {document.id: document for document in self.library.visible(AUDIENCE) if document.chunks}
            headings = self.library.headings(documents)
            return [Topic(**dict(document), headings=headings.get(key, ())) for key, document in documents.items()]

        return Topics(documents=await self._audited("list_topics", caller, outline))

    async def document(self, name: str, caller: Caller) -> str:
        return await self._audited("document", caller, lambda: self.library.document(name, AUDIENCE).text, name=name)

    async def _answer(self, tool: str, text: str, caller: Caller) -> Answer:
        """The pipeline audits the question itself, in the event that follows."""
        await to_thread.run_sync(self._audit, tool, caller)
        return await self.pipeline.answer(Question(text=text, audience=AUDIENCE, quote_only=True), caller)

    async def _audited(self, tool: str, caller: Caller, work: Callable[[], Work], **arguments: str) -> Work:
        await to_thread.run_sync(lambda: self._audit(tool, caller, **arguments))
        return await to_thread.run_sync(work)

    def _audit(self, tool: str, caller: Caller, **arguments: str) -> None:
        self.auditor.record("agent_called", caller, {"tool": tool, **arguments})

    def _spoken(self, decision: Decision) -> str:
        if decision.verdict is not Verdict.REFUSED:
            return spoken(decision)
        count = self.index.snapshot(AUDIENCE).documents
        named = self.library.visible(AUDIENCE) if count <= MOST_TITLES_NAMED else []
        return spoken(decision, count, [document.title for document in named if document.chunks])

    def _trail(self, decision: Decision) -> SearchTrail:
        if decision.verdict is Verdict.CANNOT_CONCLUDE:
            return _view(SearchTrail, decision)
        count = self.index.snapshot(AUDIENCE).documents
        if count <= SMALL_COLLECTION:
            ids = {document.id for document in self.library.visible(AUDIENCE) if document.chunks}
        else:
            ids = {passage.document_id for passage in decision.retrieved}
        asked = {term for part in decision.parts for term in terms(part.question)}
        documents = [touched(self.library.document(document_id, AUDIENCE), asked) for document_id in sorted(ids)]
        threshold = decision.provenance.thresholds.get("answer")
        return _view(
            SearchTrail,
            decision,
            documents_searched=count,
            documents=sorted(documents, key=_most_touched_first),
            failed=[failure(part, threshold) for part in decision.parts if part.verdict is Verdict.REFUSED],
        )


def unchecked(kind: type[Result], question: str, cause: str) -> Result:
    """Any tool's result, when its check could not run."""
    decision = undecided(Question(text=question[:1000]), cause)
    return _view(kind, decision, answer=None, wording=Wording(by="quote"), spoken=spoken(decision))


def _view(kind: type[Result], decision: Decision, **extra: object) -> Result:
    """Those fields of the decision that this kind of result has."""
    unanswered = "escalated" if decision.escalation_recommended else "nothing_asked"
    outcome = "resolved" if decision.verdict is Verdict.ANSWERED else unanswered
    return kind.model_validate(decision.model_dump() | {"outcome": outcome} | extra)


def _most_touched_first(document: SearchedDocument) -> tuple[int, str]:
    return -document.matching_lines, document.filename
