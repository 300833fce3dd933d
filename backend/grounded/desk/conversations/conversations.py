"""Keeps every question that is asked, and the conversations that some of them make up."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from uuid import uuid4

from grounded.approvals import Approvals, Proposal
from grounded.audit import AuditTrail, Erasure
from grounded.core.callers import Caller, Role
from grounded.core.errors import ForbiddenError, NotFoundError
from grounded.core.excerpts import excerpt
from grounded.core.redaction.masks import mask_private, mask_secrets
from grounded.core.values import Clock, Page
from grounded.desk.conversations.store import ConversationStore
from grounded.desk.conversations.types import AnsweredTurn, Conversation, Transcript, Turn
from grounded.desk.drafts.types import StoredDraft
from grounded.desk.gaps.refusals import refusals_in
from grounded.desk.types import Answer
from grounded.messages import Request
from grounded.replies import Parts, Replies, Wording, extended, merged, rewritten, text_of
from grounded.verdict import Decision, Question, Reason, Verdict

TURNS_REMEMBERED = 4
REQUEST_CHARACTERS = 1000
MAX_SEARCH_WORDS = 20
UNFINISHED = Wording(by="none", notice="The answer was stopped before its wording was finished.")


class Conversations:
    """Operators share all conversations, since they take over each other's work. A viewer sees only their own."""

    def __init__(
        self,
        store: ConversationStore,
        replies: Replies,
        approvals: Approvals,
        erasure: Erasure,
        auditor: AuditTrail,
        clock: Clock,
    ) -> None:
        self._store = store
        self._replies = replies
        self._approvals = approvals
        self._erasure = erasure
        self._auditor = auditor
        self._clock = clock

    def start(self, caller: Caller) -> Conversation:
        started = Conversation(id=uuid4().hex, title="", started_by=caller.name, updated_at=self._clock())
        self._store.start(started)
        return started

    def search(self, query: str, caller: Caller, limit: int, cursor: str | None) -> Page[Conversation]:
        started_by = None if caller.role.includes(Role.OPERATOR) else caller.name
        return self._store.search(query.split()[:MAX_SEARCH_WORDS], started_by, limit, cursor)

    def transcript(self, conversation_id: str, caller: Caller) -> Transcript:
        conversation = self.require(conversation_id, caller)
        return Transcript(**dict(conversation), turns=self._up_to_date(conversation_id))

    def erase(self, conversation_id: str, caller: Caller) -> None:
        conversation = self.require(conversation_id, caller)
        if conversation.started_by != caller.name and not caller.role.includes(Role.ADMIN):
            raise ForbiddenError(f"{conversation.started_by} started this conversation. An admin can erase it.")
        self._erasure.erase_conversation(conversation_id, caller)

    def corrected_by(self, question: Question, caller: Caller) -> Turn | None:
        """The turn whose message is asked again, with other requests or because its search did not run."""
        if question.conversation_id is None:
            return None
        self.require(question.conversation_id, caller)
        turn = self._store.last_asking(question.conversation_id, mask_secrets(question.text))
        return turn if turn and (question.requests or turn.verdict is Verdict.CANNOT_CONCLUDE) else None

    def earlier(self, conversation_id: str, caller: Caller, before: Turn | None = None) -> list[str]:
        """What the latest turns asked, oldest first."""
        self.require(conversation_id, caller)
        turns = self._store.latest_turns(conversation_id, TURNS_REMEMBERED, before)
        asking = (turn for turn in turns if turn.reason is not Reason.NOTHING_ASKED)
        return [" ".join(request.standalone for request in turn.requests) for turn in asking]

    def turn_asking(self, conversation_id: str, requests: Collection[str]) -> AnsweredTurn | None:
        """The latest turn that asks any of the requests."""
        turns = reversed(self._store.answered_turns(conversation_id))
        return next((turn for turn in turns if any(part.question in requests for part in turn.answer.parts)), None)

    def proposals_for(self, turn: Turn) -> Sequence[Proposal]:
        """Those made for its message, as they are now."""
        turns = self._up_to_date(turn.conversation_id) if turn.conversation_id else []
        return next((each.answer.proposals for each in turns if each.id == turn.id), ())

    def keep(
        self,
        question: Question,
        decision: Decision,
        draft: Parts,
        caller: Caller,
        *,
        corrects: Turn | None = None,
        draft_id: str | None = None,
    ) -> Turn:
        """It is kept before any wording, so a stopped answer is not lost. A draft that exists keeps its edits."""
        turn_id = uuid4().hex
        mask = mask_for(question.conversation_id)
        requests = [
            Request(text=_kept(mask(part.question)), context=_kept(mask(part.context)), leans=part.leans)
            for part in decision.parts
        ]
        verdicts = zip(requests, decision.parts, strict=True)
        turn = Turn(
            id=turn_id,
            first_turn_id=corrects.first_turn_id if corrects else turn_id,
            draft_id=question.conversation_id and (corrects.draft_id if corrects else draft_id or turn_id),
            conversation_id=question.conversation_id,
            requests=tuple(requests),
            unanswered=tuple(request.text for request, part in verdicts if part.verdict is not Verdict.ANSWERED),
            verdict=decision.verdict,
            reason=decision.reason,
            confidence=decision.confidence,
            handoff=decision.handoff and mask(decision.handoff),
            asked_by=caller.name,
            created_at=self._clock(),
        )
        superseded = [part.question for part in self.answer(corrects.id, caller).parts] if corrects else []
        answer = None if turn.conversation_id is None else _unfinished(decision, draft, turn)
        refusals = refusals_in(decision, turn.id, question.audience)
        self._store.add_turn(turn, answer, refusals, partial(_redrafted, turn, draft, superseded))
        return turn

    def finish(self, turn_id: str, answer: Answer) -> None:
        self._store.replace_answer(turn_id, _without_secrets(answer))

    def turn(self, turn_id: str, caller: Caller) -> Turn:
        turn = self._store.turn(turn_id)
        if turn is None or not _may_see(caller, turn.asked_by):
            raise NotFoundError("There is no such turn. Its conversation may have been erased.")
        return turn

    def answer(self, turn_id: str, caller: Caller) -> Answer:
        """As it was given."""
        self.turn(turn_id, caller)
        if turn := self._store.answered_turn(turn_id):
            return self._with_parts(turn.answer)
        raise NotFoundError("That question was asked outside a conversation, so its answer was not kept.")

    def copied_reply(self, turn_id: str) -> str | None:
        turn = self._store.answered_turn(turn_id)
        return turn.reply if turn else None

    def holder_of(self, turn_or_conversation_id: str) -> str:
        turn = self._store.turn(turn_or_conversation_id)
        return (turn and turn.conversation_id) or turn_or_conversation_id

    def draft_of(self, proposal: Proposal) -> str | None:
        turns = self._store.answered_turns(proposal.conversation_id or "")
        return _turn_of(proposal, turns).draft_id if turns else None

    def keep_reply(self, turn_id: str, text: str, caller: Caller, *, edited: bool) -> None:
        turn = self.turn(turn_id, caller)
        with self._auditor.transaction():
            self._store.set_reply(turn_id, mask_secrets(text), edited=edited)
            details = {"turn_id": turn_id, "edited": edited}
            self._auditor.record("reply_copied", caller, details, conversation_id=turn.conversation_id)

    def keep_sent(self, conversation_id: str, text: str, *, edited: bool) -> None:
        for turn in self._store.latest_turns(conversation_id, 1):
            self._store.set_reply(turn.id, mask_secrets(text), edited=edited)

    def require(self, conversation_id: str, caller: Caller) -> Conversation:
        conversation = self._store.conversation(conversation_id)
        if conversation is None or not _may_see(caller, conversation.started_by):
            raise NotFoundError("There is no such conversation. It may have been erased.")
        return conversation

    def _up_to_date(self, conversation_id: str) -> list[AnsweredTurn]:
        """Each answer's draft is checked against the documents, and its proposals are as they stand now."""
        turns = self._store.answered_turns(conversation_id)
        if not turns:
            return []
        proposals = [(_turn_of(each, turns), each) for each in self._approvals.of_tools(conversation_id)]
        drafts = self._replies.checked([self._with_parts(turn.answer).draft_parts for turn in turns])
        current = []
        for turn, (parts, _) in zip(turns, drafts, strict=True):
            own = tuple(each for owner, each in proposals if owner.first_turn_id == turn.first_turn_id)
            now = {"draft": text_of(parts), "draft_parts": parts, "draft_id": turn.draft_id, "proposals": own}
            current.append(turn.model_copy(update={"answer": turn.answer.model_copy(update=now)}))
        return current

    def _with_parts(self, answer: Answer) -> Answer:
        """Release 0.1.0 kept only the draft's text."""
        if answer.draft_parts or not answer.draft:
            return answer
        worded = answer.answer if answer.wording.by == "model" else None
        return answer.model_copy(update={"draft_parts": rewritten(self._replies.draft(answer, worded), answer.draft)})


def _turn_of(proposal: Proposal, turns: Sequence[AnsweredTurn]) -> AnsweredTurn:
    """The turn that suggested it, or else the last before it was proposed."""
    suggesting = [turn for turn in turns if proposal.id in (each.id for each in turn.answer.proposals)]
    return (suggesting or [turn for turn in turns if turn.created_at <= proposal.created_at] or turns[:1])[-1]


def _redrafted(turn: Turn, parts: Parts, superseded: Sequence[str], stored: StoredDraft | None) -> StoredDraft:
    draft = stored or StoredDraft(id=turn.draft_id, conversation_id=turn.conversation_id, created_at=turn.created_at)
    offered = extended(draft.offered, parts, superseded)
    return draft.holding(merged(draft.offered, offered, draft.parts), offered=offered)


def _unfinished(decision: Decision, draft: Parts, turn: Turn) -> Answer:
    answer = Answer(
        **dict(decision),
        proposals=(),
        draft=text_of(draft),
        draft_parts=draft,
        turn_id=turn.id,
        audit_id=None,
        answer=None,
        wording=UNFINISHED,
    )
    return _without_secrets(answer)


def mask_for(conversation_id: str | None) -> Callable[[str], str]:
    """Personal details are kept only where they can be erased."""
    return mask_private if conversation_id is None else mask_secrets


def _kept(text: str) -> str:
    return excerpt(text, REQUEST_CHARACTERS)


def _may_see(caller: Caller, owner: str) -> bool:
    return caller.name == owner or caller.role.includes(Role.OPERATOR)


def _without_secrets(answer: Answer) -> Answer:
    """Only the question as pasted can hold one: the decision is made on masked text."""
    return answer.model_copy(update={"question": mask_secrets(answer.question)})
