"""An operator's tickets: listing, opening, editing, assigning and closing them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from grounded.approvals import Approvals
from grounded.audit import AuditTrail
from grounded.core.callers import Caller
from grounded.core.errors import ConflictError, InvalidInputError, NotFoundError
from grounded.core.values import Clock, Page
from grounded.desk import CHANGED_MEANWHILE, Draft, Drafts, Handoffs, Team
from grounded.inbox.arrivals.arrivals import Arrivals
from grounded.inbox.channels.mail import posted_mail
from grounded.inbox.channels.unconnected import API
from grounded.inbox.store import TicketStore, easier_than
from grounded.inbox.types import Channel, Counts, File, Lane, Ticket, TicketFilter, TicketWithThread


@dataclass(frozen=True)
class Inbox:
    store: TicketStore
    arrivals: Arrivals
    channels: Mapping[str, Channel]
    drafts: Drafts
    handoffs: Handoffs
    approvals: Approvals
    team: Team
    auditor: AuditTrail
    clock: Clock

    def post(
        self,
        external_id: str,
        sender: str,
        subject: str,
        body: str,
        channel: str | None,
        caller: Caller,
        refers_to: str | None = None,
    ) -> TicketWithThread:
        """Without a channel it goes to the only mailbox, if there is just one."""
        mailboxes = [name for name, each in self.channels.items() if each.kind == "mailbox"]
        channel = channel or (mailboxes[0] if len(mailboxes) == 1 else API)
        if channel not in (*mailboxes, API):
            raise InvalidInputError(
                f"No channel called {channel!r} takes tickets here: use {', '.join([*mailboxes, API])}."
            )
        incoming = posted_mail(
            external_id, sender, subject, body, refers_to, self.clock(), needs_address=channel != API
        )
        [(ticket_id, _)] = self.arrivals.take(channel, [incoming], caller)
        if ticket_id is None:
            raise ConflictError("That message was received before, and its ticket has since been erased.")
        return self.ticket(ticket_id, caller)

    def page(self, wanted: TicketFilter, limit: int, cursor: str | None) -> Page[Ticket]:
        page = self.store.page(wanted, limit, cursor)
        texts = self.drafts.texts([ticket.id for ticket in page.items])
        items = [ticket.model_copy(update={"draft": texts.get(ticket.id, "")}) for ticket in page.items]
        return Page(items=items, next_cursor=page.next_cursor)

    def counts(self, whose: TicketFilter) -> Counts:
        lanes = {lane: whose.model_copy(update={"status": "open", "lane": lane}) for lane in get_args(Lane)}
        return Counts(
            has_tickets=self.store.count(TicketFilter()) > 0,
            preparing=self.store.count(TicketFilter(status="preparing")),
            lanes={lane: self.store.count(wanted) for lane, wanted in lanes.items()},
            handoffs=self.handoffs.count_open(),
            approvals=self.approvals.count_pending(),
        )

    def ticket(self, ticket_id: str, caller: Caller) -> TicketWithThread:
        """The draft is read first, so the version is never newer than anything that is shown with it."""
        stored, draft = self._stored(ticket_id), self.drafts.open(ticket_id, caller)
        if stored.status == "open" and stored.lane in easier_than(needed := _least_lane(draft)):
            self.store.raise_lane(ticket_id, draft.version, needed)
        shown = dict(self._stored(ticket_id)) | {"draft": draft.text, "version": draft.version}
        return TicketWithThread(**shown, messages=self.store.thread(ticket_id, self.clock()))

    def edit(self, ticket_id: str, text: str, version: int, caller: Caller) -> TicketWithThread:
        self._stored(ticket_id)
        draft = self.drafts.edit(ticket_id, text, version, caller)
        # Someone else's edit may follow at once, and its version must not pass for this one's.
        return self.ticket(ticket_id, caller).model_copy(update={"draft": draft.text, "version": draft.version})

    def assign(self, ticket_id: str, assignee: str | None, caller: Caller) -> None:
        self.team.require(assignee)
        self._stored(ticket_id)
        with self.auditor.transaction():
            self.store.assign(ticket_id, assignee)
            self.auditor.record("ticket_assigned", caller, {"assignee": assignee}, conversation_id=ticket_id)

    def set_closed(self, ticket_id: str, version: int | None, caller: Caller, *, closed: bool) -> None:
        self._stored(ticket_id)
        with self.auditor.transaction():
            if not self.store.set_closed(ticket_id, version, closed=closed):
                raise ConflictError(CHANGED_MEANWHILE)
            self.auditor.record("ticket_closed" if closed else "ticket_reopened", caller, {}, conversation_id=ticket_id)

    def attachment(self, ticket_id: str, attachment_id: str) -> File:
        if file := self.store.file(ticket_id, attachment_id):
            return file
        raise NotFoundError("There is no such attachment. It may have been erased.")

    def _stored(self, ticket_id: str) -> Ticket:
        if ticket := self.store.get(ticket_id):
            return ticket
        raise NotFoundError("There is no such ticket. It may have been erased.")


def _least_lane(draft: Draft) -> Lane:
    """A corrected request or a withdrawn document can leave more to do than drafting found."""
    if any(part.kind in ("holding", "likely") for part in draft.parts):
        return "look"
    return "ready" if any(part.requests for part in draft.parts) else "nothing"
