"""The one pipeline from a question to its answer. Every interface consumes its events."""

import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from dataclasses import dataclass

from anyio import CancelScope, to_thread

from grounded.approvals import Approvals, Situation
from grounded.audit import AuditTrail
from grounded.core.callers import Caller
from grounded.core.errors import InvalidInputError, TooLargeError, UnavailableError
from grounded.core.redaction.masks import mask_secrets
from grounded.core.values import MAX_QUESTION_CHARACTERS
from grounded.desk.conversations.conversations import Conversations
from grounded.desk.conversations.types import Turn
from grounded.desk.types import Answer, Event, Meta
from grounded.knowledge import Audience
from grounded.platform.meter import Meter
from grounded.platform.queue import QuestionQueue
from grounded.replies import Replies, Wording, Writer, text_of
from grounded.verdict import Decider, Decision, Question, Reason, Verdict, undecided

STOPPED = Wording(by="model", notice="The wording was stopped before its end.")
NOT_BEGUN = Wording(by="none", notice="The wording was stopped before its first word.")

# What the trail keeps of a passage. Its text is in the document.
_AUDITED_PASSAGE = {
    *("chunk_id", "document_id", "filename", "heading"),
    *("vector_score", "bm25_score", "combined_score", "rerank_score", "final_rank"),
}
_AUDITED_CITATION = {"number", "chunk_id", "document_id", "filename", "start", "end"}


@dataclass(frozen=True)
class Ask:
    decider: Decider
    writer: Writer
    conversations: Conversations
    replies: Replies
    approvals: Approvals
    auditor: AuditTrail
    queue: QuestionQueue
    meter: Meter
    always_quotes: bool

    async def answer(self, question: Question, caller: Caller) -> Answer:
        *_, answer = [event async for event in self.stream(question, caller)]
        assert isinstance(answer, Answer)
        return answer

    async def stream(self, question: Question, caller: Caller) -> AsyncGenerator[Event, None]:
        """Bad input is raised before the first event. Closing the stream early stops the model, and is audited."""
        question = checked(question).model_copy(update={"quote_only": question.quote_only or self.always_quotes})
        meta = await self.queue.run(lambda: self._decide(question, caller))
        async with aclosing(self._worded(question, caller, meta)) as events:
            async for event in events:
                yield event

    async def _worded(self, question: Question, caller: Caller, meta: Meta) -> AsyncGenerator[Event, None]:
        self.meter.count_verdict(meta.verdict, meta.reason)
        decided_at = time.monotonic()
        shown: list[str] = []
        wording = None
        try:
            yield meta
            async with aclosing(self.writer.word(meta, quote_only=question.quote_only)) as pieces:
                async for piece in pieces:
                    if isinstance(piece, Wording):
                        wording = piece
                        continue
                    if not shown:
                        self.meter.note_time("first_token", time.monotonic() - decided_at)
                    shown.append(piece.text)
                    yield piece
        finally:
            self.meter.note_time("wording", time.monotonic() - decided_at)
            with CancelScope(shield=True):
                answer = await to_thread.run_sync(self._finish, question, caller, meta, "".join(shown), wording)
        yield answer

    async def for_ticket(self, question: Question, caller: Caller, name: str) -> Answer:
        """Nobody waits for it, so it goes behind those who do. A ticket's messages share their conversation's draft."""
        question = checked(question).model_copy(update={"quote_only": True})
        meta = await self.queue.run_when_idle(lambda: self._decide(question, caller, name, question.conversation_id))
        *_, answer = [event async for event in self._worded(question, caller, meta)]
        assert isinstance(answer, Answer)
        return answer

    def _decide(self, question: Question, caller: Caller, name: str = "", draft_id: str | None = None) -> Meta:
        """No verdict is given without its record: when that cannot be written, nothing is concluded."""
        try:
            conversation_id, corrects = question.conversation_id, self.conversations.corrected_by(question, caller)
            earlier = self.conversations.earlier(conversation_id, caller, corrects) if conversation_id else []
            with self.meter.timing("decide"):
                decision = self.decider.decide(question, earlier)
            with self.meter.timing("record"):
                return self._recorded(decision, question, caller, name, corrects, draft_id)
        except UnavailableError as error:
            return Meta(**dict(undecided(question, str(error))), proposals=(), draft="", turn_id=None, audit_id=None)

    def _recorded(
        self,
        decision: Decision,
        question: Question,
        caller: Caller,
        name: str,
        corrects: Turn | None,
        draft_id: str | None,
    ) -> Meta:
        conversation_id = question.conversation_id
        for_operator = question.audience is Audience.TEAM
        parts = self.replies.draft(decision, name=name)
        made = self.conversations.proposals_for(corrects) if corrects else ()
        with self.auditor.transaction():
            turn = self.conversations.keep(question, decision, parts, caller, corrects=corrects, draft_id=draft_id)
            audit_id = self.auditor.record("question", caller, _audited(decision), conversation_id=conversation_id)
            situation = _situation(decision, on_ticket=conversation_id is not None and turn.draft_id == conversation_id)
            proposals = self.approvals.suggest(situation, caller, conversation_id, made) if for_operator else ()
        return Meta(
            **dict(decision),
            turn_id=turn.id,
            audit_id=audit_id,
            proposals=proposals,
            draft=text_of(parts),
            draft_parts=parts,
            draft_id=turn.draft_id,
        )

    def _finish(self, question: Question, caller: Caller, meta: Meta, text: str, wording: Wording | None) -> Answer:
        """`wording` is None when the stream was closed before its end."""
        answer = Answer(**dict(meta), answer=text or None, wording=wording or (STOPPED if text else NOT_BEGUN))
        # The decision is on record and the text has been shown, so a failure here must not take the answer away.
        with suppress(UnavailableError):
            if wording and wording.by == "model":
                parts = self.replies.draft(meta, text)
                answer = answer.model_copy(update={"draft": text_of(parts), "draft_parts": parts})
            with self.auditor.transaction():
                if meta.turn_id:
                    self.conversations.finish(meta.turn_id, answer)
                if meta.citations and not question.quote_only:
                    details = {"question_event": meta.audit_id, "answer": text, **dict(answer.wording)}
                    event_type = "wording" if wording else "wording_stopped"
                    self.auditor.record(event_type, caller, details, conversation_id=question.conversation_id)
        return answer


def checked(question: Question) -> Question:
    if max(len(question.text), sum(map(len, question.requests))) > MAX_QUESTION_CHARACTERS:
        raise TooLargeError(f"A question holds up to {MAX_QUESTION_CHARACTERS:,} characters. Paste the part that asks.")
    text, *requests = map(_storable, (question.text, *question.requests))
    if not text.strip():
        raise InvalidInputError("The question is empty.")
    return question.model_copy(update={"text": text, "requests": tuple(filter(str.strip, requests))})


def _storable(text: str) -> str:
    """A pasted log can hold NULs and halves of characters, which no database takes."""
    return text.replace("\0", " ").encode(errors="replace").decode()


def _audited(decision: Decision) -> dict[str, object]:
    return decision.model_dump(
        mode="json",
        include={
            **dict.fromkeys(("question", "verdict", "reason", "because", "confidence", "provenance"), True),
            **dict.fromkeys(("escalation_recommended", "handoff"), True),
            "parts": {"__all__": {"question", "verdict", "reason", "citations", "confirmed_by"}},
            "citations": {"__all__": _AUDITED_CITATION},
            "retrieved": {"__all__": _AUDITED_PASSAGE},
        },
    )


def _situation(decision: Decision, *, on_ticket: bool) -> Situation:
    return Situation(
        # Masked whole, since a pattern's group could cut a secret from the name that gives it away.
        question=mask_secrets(decision.question),
        findings=tuple(f"{citation.quote} ({citation.filename})" for citation in decision.citations),
        open_requests=tuple(
            part.question
            for part in decision.parts
            if part.verdict is not Verdict.ANSWERED and part.reason is not Reason.NOTHING_ASKED
        ),
        handoff=decision.handoff or "",
        on_ticket=on_ticket,
    )
