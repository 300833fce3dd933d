"""Nothing reaches a customer without a person's approval, and nothing twice."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from uuid import uuid4

from grounded.approvals import SEND_REPLY, Approvals, Proposal
from grounded.audit import AuditTrail
from grounded.core.callers import Caller
from grounded.core.errors import ConflictError, InvalidInputError, UnavailableError
from grounded.core.values import Clock
from grounded.desk import CHANGED_MEANWHILE, Draft
from grounded.inbox.inbox import Inbox
from grounded.inbox.outbox.store import OutboxStore, Outgoing
from grounded.inbox.types import INBOX, ApprovedReply, Channel, Delivery, TicketWithThread

# Longer than every step of a delivery can take together.
DELIVERY_TIME = timedelta(minutes=3)
LOOKING_TIME = timedelta(days=1)
NOT_FOUND = "It is not known whether this reply went out, and it is not sent again by itself."


@dataclass(frozen=True)
class Outbox:
    store: OutboxStore
    inbox: Inbox
    channels: Mapping[str, Channel]
    approvals: Approvals
    auditor: AuditTrail
    clock: Clock

    def send(self, ticket_id: str, version: int, caller: Caller) -> Proposal:
        """Stores the draft as a proposal and approves it. If the channel is down, the reply waits for it."""
        ticket = self.inbox.ticket(ticket_id, caller)
        draft = self.inbox.drafts.open(ticket_id, caller)
        self._require_sendable(ticket, draft, version)
        reply = ApprovedReply(
            channel=ticket.channel,
            ticket=ticket.external_id,
            recipient=ticket.sender,
            subject=ticket.subject,
            text=ticket.draft,
            key=uuid4().hex,
            thread=self.inbox.store.seen_ids(ticket_id),
        )
        now = self.clock()
        proposal = Proposal(
            id=reply.key,
            tool_name=SEND_REPLY,
            arguments=reply.model_dump(mode="json"),
            reason="The reply to a ticket.",
            status="approved",
            created_at=now,
            expires_at=now,
            conversation_id=ticket_id,
            decided_by=caller.name,
        )
        outgoing = Outgoing(proposal.id, ticket_id, "approved", "delivery", now, reply)
        with self.auditor.transaction():
            self.store.approve(proposal, reply, version, self.channels[ticket.channel].message_id(reply.key))
            self._audit("tool_approved", outgoing, caller, arguments=proposal.arguments)
            self.inbox.drafts.note_sent(draft)
            self.inbox.handoffs.keep_promise(ticket_id, draft.held_requests, caller)
        with suppress(UnavailableError):
            self._deliver(outgoing, caller)
        return self.approvals.get(proposal.id)

    def catch_up(self, channel: str) -> None:
        """Sends what waits, and looks for each reply whose acknowledgement was lost."""
        for outgoing in self.store.unfinished(channel, self.clock()):
            if outgoing.status == "approved":
                self._deliver(outgoing, INBOX)
            elif outgoing.status == "unknown":
                self._look_for(outgoing)

    def _require_sendable(self, ticket: TicketWithThread, draft: Draft, version: int) -> None:
        if not version == ticket.version == draft.version:
            raise ConflictError(CHANGED_MEANWHILE)
        last = next((message for message in reversed(ticket.messages) if message.kind == "reply"), None)
        if ticket.status != "open" and last and last.body == ticket.draft:
            raise ConflictError(f"{last.sender} has already approved this reply.")
        if any(part.kind == "likely" for part in draft.parts):
            raise ConflictError("The draft holds a likely answer. Accept it or take it out, then send.")
        if ticket.channel not in self.channels:
            raise ConflictError(f"The channel {ticket.channel} is no longer in the channels file.")
        if not ticket.draft.strip():
            raise InvalidInputError("The reply is empty. Write one, or close the ticket.")

    def _deliver(self, outgoing: Outgoing, caller: Caller) -> None:
        if not self.store.start(outgoing.id, self.clock() + DELIVERY_TIME):
            return
        try:
            delivery = self.channels[outgoing.reply.channel].deliver(outgoing.reply)
        except UnavailableError as error:
            self.store.put_back(outgoing, str(error))
            raise
        self._finish(outgoing, delivery, caller)

    def _look_for(self, outgoing: Outgoing) -> None:
        if found := self.channels[outgoing.reply.channel].find(outgoing.reply):
            self._finish(outgoing, Delivery("executed", "Its acknowledgement was lost, but it was sent.", found), INBOX)
        elif outgoing.awaits == "delivery":
            self._finish(outgoing, Delivery("unknown", f"The server stopped while sending. {NOT_FOUND}"), INBOX)
        elif self.clock() - outgoing.approved_at > LOOKING_TIME:
            self.store.stop_looking(outgoing.id)

    def _finish(self, outgoing: Outgoing, delivery: Delivery, caller: Caller) -> None:
        with self.auditor.transaction():
            self.store.finish(outgoing, delivery)
            self._audit("tool_result", outgoing, caller, status=delivery.status, result={"summary": delivery.summary})

    def _audit(self, event_type: str, outgoing: Outgoing, caller: Caller, **details: object) -> None:
        details = {"proposal_id": outgoing.id, "tool_name": SEND_REPLY, **details}
        self.auditor.record(event_type, caller, details, conversation_id=outgoing.ticket_id)
