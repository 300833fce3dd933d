"""The inbox and its channels."""

from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query, Response
from pydantic import Field, StringConstraints

from grounded.approvals import Proposal
from grounded.core.health import Dependency
from grounded.core.values import MAX_QUESTION_CHARACTERS, Frozen, Page
from grounded.desk import DraftEdit, ImportReport, Suggestions, Version
from grounded.inbox.duties.polling import Polling
from grounded.inbox.history import ChannelHistory
from grounded.inbox.inbox import Inbox
from grounded.inbox.outbox.outbox import Outbox
from grounded.inbox.types import ChannelState, Counts, Lane, Ticket, TicketFilter, TicketStatus, TicketWithThread
from grounded.platform.http.access import Admin, Operator
from grounded.platform.http.dependencies import Limit, Provided

router = APIRouter(prefix="/api", tags=["inbox"])

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]
Unassigned = Annotated[bool, Query(description="Those that nobody has. With `assignee`, theirs too.")]


class NewTicket(Frozen):
    external_id: Name
    """The same one gives the same ticket. For a mailbox it is the Message-ID."""
    sender: Name
    """An address, or `Name <address>`."""
    subject: str = Field(default="", max_length=2000)
    body: str = Field(max_length=MAX_QUESTION_CHARACTERS)
    channel: Name | None = None
    in_reply_to: Name | None = None
    """The `external_id` of the sender's earlier message, whose ticket this one joins."""


class Approval(Frozen):
    version: Version


class TicketChange(Frozen):
    """A field that is left out stays as it is."""

    assignee: str | None = None
    status: Literal["open", "closed"] | None = None
    version: Version | None = None
    """With it, the status changes only if no message has come meanwhile."""


@router.post("/inbox")
def post_ticket(new: NewTicket, inbox: Provided[Inbox], caller: Operator) -> TicketWithThread:
    """Returns once the ticket is stored. It is `preparing` until its draft is ready."""
    return inbox.post(new.external_id, new.sender, new.subject, new.body, new.channel, caller, new.in_reply_to)


@router.get("/inbox")
def list_tickets(
    inbox: Provided[Inbox],
    _: Operator,
    status: TicketStatus | None = None,
    lane: Lane | None = None,
    channel: str | None = None,
    assignee: str | None = None,
    unassigned: Unassigned = False,
    q: Annotated[str, Query(max_length=200, description="Words of the subject or the sender.")] = "",
    limit: Limit = 50,
    cursor: str | None = None,
) -> Page[Ticket]:
    """Oldest first, except that replied or closed ones come newest first."""
    wanted = TicketFilter(status=status, lane=lane, channel=channel, assignee=assignee, unassigned=unassigned, words=q)
    return inbox.page(wanted, limit, cursor)


@router.get("/counts")
def get_counts(
    inbox: Provided[Inbox], _: Operator, assignee: str | None = None, unassigned: Unassigned = False
) -> Counts:
    """How many tickets, hand-offs and approvals wait. The filters apply to the lanes."""
    return inbox.counts(TicketFilter(assignee=assignee, unassigned=unassigned))


@router.get("/inbox/{ticket_id}")
def get_ticket(ticket_id: str, inbox: Provided[Inbox], caller: Operator) -> TicketWithThread:
    return inbox.ticket(ticket_id, caller)


@router.patch("/inbox/{ticket_id}")
def change_ticket(ticket_id: str, change: TicketChange, inbox: Provided[Inbox], caller: Operator) -> TicketWithThread:
    if "assignee" in change.model_fields_set:
        inbox.assign(ticket_id, change.assignee, caller)
    if change.status:
        inbox.set_closed(ticket_id, change.version, caller, closed=change.status == "closed")
    return inbox.ticket(ticket_id, caller)


@router.put("/inbox/{ticket_id}/draft")
def edit_ticket_draft(ticket_id: str, edit: DraftEdit, inbox: Provided[Inbox], caller: Operator) -> TicketWithThread:
    """409 if `version` is stale."""
    return inbox.edit(ticket_id, edit.text, edit.version, caller)


@router.post("/inbox/{ticket_id}/send")
def send_reply(ticket_id: str, approval: Approval, outbox: Provided[Outbox], caller: Operator) -> Proposal:
    """Approves the draft as it stood at `version`. 409 if that is stale, or the reply is approved already."""
    return outbox.send(ticket_id, approval.version, caller)


@router.get(
    "/inbox/{ticket_id}/attachments/{attachment_id}",
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": {}}}},
)
def get_attachment(ticket_id: str, attachment_id: str, inbox: Provided[Inbox], _: Operator) -> Response:
    """Always a download, so that a customer's page or script never runs in the workbench."""
    file = inbox.attachment(ticket_id, attachment_id)
    disposition = f"attachment; filename*=UTF-8''{quote(file.filename, safe='')}"
    return Response(file.data, media_type="application/octet-stream", headers={"Content-Disposition": disposition})


@router.get("/channels")
def list_channels(polling: Provided[Polling], _: Operator) -> Page[ChannelState]:
    """Those of the channels file, each with the outcome of its last poll."""
    return Page[ChannelState](items=polling.states())


@router.post("/channels/{name}/test")
def check_channel(name: str, polling: Provided[Polling], _: Admin) -> Dependency:
    """Signs in to the channel's services. It sends and changes nothing."""
    return polling.test(name)


@router.post("/channels/{name}/import")
def import_channel_history(
    name: str,
    history: Provided[ChannelHistory],
    suggestions: Provided[Suggestions],
    caller: Admin,
    days: Annotated[int, Query(ge=1, le=3660, description="How far back to read.")] = 365,
) -> ImportReport:
    """Reads the channel's solved tickets, and a help desk's macros, into suggestions."""
    return ImportReport(files=[suggestions.take(history.export(name, days), caller)])
