"""Opening and changing a draft. Each opening checks it against the documents and the tools as they are now."""

from collections.abc import Callable, Collection
from contextlib import suppress

from grounded.approvals import Approvals, Proposal
from grounded.core.callers import Caller
from grounded.core.errors import ConflictError, NotFoundError
from grounded.core.excerpts import excerpt
from grounded.core.values import Clock
from grounded.desk.conversations.conversations import Conversations
from grounded.desk.drafts.store import CHANGED_MEANWHILE, DraftStore
from grounded.desk.drafts.types import AddText, Draft, DraftChange, StoredDraft, UseLikely, UsePassage, UseWording
from grounded.replies import DraftPart, Parts, Replies, answering, placed, rewritten, text_of, topic_of, without


class Drafts:
    """A draft has the id of the first turn that it answers, or of its conversation if it answers all of them."""

    def __init__(
        self, store: DraftStore, conversations: Conversations, replies: Replies, approvals: Approvals, clock: Clock
    ) -> None:
        self._store = store
        self._conversations = conversations
        self._replies = replies
        self._approvals = approvals
        self._clock = clock

    def open(self, draft_id: str, caller: Caller) -> Draft:
        return _shown(*self._current(draft_id, caller))

    def texts(self, draft_ids: Collection[str]) -> dict[str, str]:
        """For a list: without what has been withdrawn, and with nothing stored."""
        stored = self._store.several(draft_ids)
        checked = self._replies.checked([draft.parts for draft in stored])
        return {draft.id: text_of(parts) for draft, (parts, _) in zip(stored, checked, strict=True)}

    def edit(self, draft_id: str, text: str, version: int, caller: Caller) -> Draft:
        def edited(draft: StoredDraft) -> StoredDraft:
            return draft.model_copy(update={"parts": rewritten(draft.parts, text, draft.earlier), "left_out": ()})

        return self._revise(draft_id, version, caller, edited)

    def change(self, draft_id: str, change: DraftChange, version: int, caller: Caller) -> Draft:
        return self._revise(draft_id, version, caller, lambda draft: self._changed(draft, change, caller))

    def note_sent(self, draft: Draft) -> None:
        """A sent draft counts in the day's figures as a copied one does."""
        self._conversations.keep_sent(draft.id, draft.text, edited=draft.edited)

    def _revise(
        self, draft_id: str, version: int, caller: Caller, revise: Callable[[StoredDraft], StoredDraft]
    ) -> Draft:
        draft, current = self._current(draft_id, caller)
        if version != current:
            raise ConflictError(CHANGED_MEANWHILE)
        revised = self._checked(revise(draft))
        return _shown(revised, self._store.put(revised, version))

    def _changed(self, draft: StoredDraft, change: DraftChange, caller: Caller) -> StoredDraft:
        parts = draft.parts
        match change:
            case UsePassage(chunk_id=chunk_id, request=request):
                passage = self._replies.passage(chunk_id, request, self._topic(draft, request))
                return draft.holding(answering(parts, passage))
            case UseLikely(turn_id=turn_id, request=request):
                answer = self._conversations.answer(turn_id, caller)
                return draft.holding(
                    answering(parts, self._replies.likely(answer, request, self._topic(draft, request)))
                )
            case UseWording(turn_id=turn_id):
                worded = self._conversations.answer(turn_id, caller).draft_parts
                return draft.holding(worded, offered=worded)
            case AddText(text=text):
                return draft.holding(placed(parts, DraftPart(kind="own", text=text, touched=True)))
        if change.action == "start_again":
            return draft.holding(draft.offered)
        if change.action == "remove_likely":
            return draft.holding(self._replies.withheld(parts, [part for part in parts if part.kind == "likely"]))
        accepted = {"kind": "answer", "touched": True}
        parts = without(parts, [request for p in parts if p.kind == "likely" for request in p.requests], ["holding"])
        return draft.holding(tuple(p.model_copy(update=accepted) if p.kind == "likely" else p for p in parts))

    def _topic(self, draft: StoredDraft, request: str | None) -> str:
        """Only an answer among several needs one."""
        if not request or len({each for part in draft.offered for each in part.requests}) < 2:
            return ""
        turn = self._conversations.turn_asking(draft.conversation_id, [request])
        return topic_of(turn.answer, request) if turn else excerpt(request)

    def _current(self, draft_id: str, caller: Caller) -> tuple[StoredDraft, int]:
        conversation_id = self._store.conversation_of(draft_id) or self._conversations.holder_of(draft_id)
        self._conversations.require(conversation_id, caller)
        while True:
            stored, version = self._store.get(draft_id, conversation_id)
            stored = stored or self._unstored(draft_id, conversation_id, caller)
            current = self._with_tool_replies(self._checked(stored))
            if current == stored:
                return stored, version
            with suppress(ConflictError):
                return current, self._store.put(current, version)

    def _unstored(self, draft_id: str, conversation_id: str, caller: Caller) -> StoredDraft:
        """Release 0.1.0 kept a draft as text only, and a ticket has none until something in it is drafted."""
        empty = StoredDraft(id=draft_id, conversation_id=conversation_id, created_at=self._clock())
        with suppress(NotFoundError):
            offered = self._conversations.answer(draft_id, caller).draft_parts
            copied = self._conversations.copied_reply(draft_id)
            created_at = self._conversations.turn(draft_id, caller).created_at
            draft = empty.holding(offered, offered=offered, created_at=created_at)
            return draft.model_copy(update={"parts": rewritten(offered, copied)}) if copied else draft
        return empty

    def _checked(self, draft: StoredDraft) -> StoredDraft:
        (parts, titles), (offered, _) = self._replies.checked([draft.parts, draft.offered])
        if not titles:
            return draft
        return draft.holding(parts, offered=offered, left_out=tuple(dict.fromkeys((*draft.left_out, *titles))))

    def _with_tool_replies(self, draft: StoredDraft) -> StoredDraft:
        """Each line is put in once, so one that the operator deletes stays out."""
        used = {part.proposal_id for part in draft.earlier}
        lines = [p for p in self._approvals.of_tools(draft.conversation_id) if p.reply and p.id not in used]
        for proposal in lines:
            if proposal.created_at >= draft.created_at and self._conversations.draft_of(proposal) == draft.id:
                request = _request_of(proposal, draft.parts)
                line = DraftPart(kind="tool", text=proposal.reply or "", request=request, proposal_id=proposal.id)
                draft = draft.holding(answering(draft.parts, line), offered=answering(draft.offered, line))
        return draft


def _request_of(proposal: Proposal, parts: Parts) -> str | None:
    """The open request that names one of the tool's arguments, or the only one that is open."""
    held = [request for part in parts if part.kind == "holding" for request in part.requests]
    values = [str(value) for value in proposal.arguments.values() if value]
    naming = [request for request in held if any(value in request for value in values)]
    return naming[0] if naming else held[0] if len(held) == 1 else None


def _shown(draft: StoredDraft, version: int) -> Draft:
    edited = text_of(draft.parts) != text_of(draft.offered)
    return Draft(id=draft.id, version=version, parts=draft.parts, edited=edited, left_out=draft.left_out)
