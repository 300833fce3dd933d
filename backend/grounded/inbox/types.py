"""Tickets and their messages, and what a channel must do to carry them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol, runtime_checkable

from grounded.approvals import ProposalStatus
from grounded.core.callers import Caller, Role
from grounded.core.values import Frozen

# Starts every ticket's conversation. No account's name can hold a bracket.
INBOX = Caller(name="(inbox)", role=Role.OPERATOR)

TicketStatus = Literal["preparing", "open", "replied", "closed"]
Lane = Literal["ready", "look", "person", "nothing"]
"""What an open ticket needs: only sending, a look, a person, or no answer at all."""
MessageKind = Literal["customer", "automatic", "agent", "reply"]
"""An `agent` answered in the other system. A `reply` was approved here."""


class Ticket(Frozen):
    id: str
    channel: str
    external_id: str
    sender: str
    """Where a reply goes."""
    sender_name: str
    subject: str
    preview: str
    """The start of its last message from outside."""
    status: TicketStatus
    lane: Lane
    assignee: str | None
    conversation_id: str
    draft: str = ""
    version: int
    """Rises with each edit, approval and new message from the customer."""
    waiting_since: datetime
    problem: str | None
    """What went wrong with its last reply or with reading it, or why it is open again."""


class Attachment(Frozen):
    id: str
    filename: str
    size: int


class TicketMessage(Frozen):
    id: str
    kind: MessageKind
    sender: str
    body: str
    sent_at: datetime
    turn_id: str | None
    attachments: tuple[Attachment, ...]
    delivery: ProposalStatus | None
    """For a reply, the status of its proposal, whose id it shares."""
    delivery_note: str | None


class TicketWithThread(Ticket):
    messages: tuple[TicketMessage, ...]
    """Oldest first."""


class TicketFilter(Frozen):
    status: TicketStatus | None = None
    lane: Lane | None = None
    channel: str | None = None
    assignee: str | None = None
    unassigned: bool = False
    """Those that nobody has. With `assignee`, theirs too."""
    words: str = ""


class Counts(Frozen):
    """Tickets are counted up to 100 each."""

    has_tickets: bool
    preparing: int
    lanes: dict[Lane, int]
    handoffs: int
    approvals: int


class ChannelState(Frozen):
    name: str
    kind: str
    polled_at: datetime | None = None
    problem: str | None = None


@dataclass(frozen=True)
class File:
    filename: str
    data: bytes


@dataclass(frozen=True)
class Incoming:
    """Something that happened on a channel: a message, a bounce, or a ticket's state in the other system."""

    id: str
    sender: str
    sent_at: datetime
    kind: Literal["customer", "automatic", "agent", "bounce", "closed", "open"] = "customer"
    sender_name: str = ""
    subject: str = ""
    body: str = ""
    ticket_id: str | None = None
    """Where the channel itself groups messages into tickets."""
    refers_to: tuple[str, ...] = ()
    """The ids of the messages that it answers."""
    files: tuple[File, ...] = ()
    problem: str | None = None
    """Why it could not be read whole."""


@dataclass(frozen=True)
class Fetched:
    messages: tuple[Incoming, ...]
    cursor: str
    """Fetching from here gives what came after these."""


class ApprovedReply(Frozen):
    """The arguments of a reply's proposal: exactly what is sent, and to whom."""

    channel: str
    ticket: str
    """Its id on the channel."""
    recipient: str
    subject: str
    text: str
    key: str
    """Is in the message wherever the channel can carry it, so that it can be looked for."""
    thread: tuple[str, ...]
    """The ids of the messages that the operator had seen, oldest first."""


@dataclass(frozen=True)
class Delivery:
    status: Literal["executed", "rehearsed", "failed", "unknown", "stale"]
    summary: str
    message_id: str | None = None


class Channel(Protocol):
    """Each method raises `UnavailableError`, with the cause, when the service cannot be used."""

    @property
    def kind(self) -> str: ...

    @property
    def poll_seconds(self) -> float: ...

    def check(self) -> str:
        """Signs in to everything that it needs, and says what works."""

    def fetch(self, cursor: str | None) -> Iterator[Fetched]:
        """May repeat a message, and never skips one. It changes nothing in the service."""

    def message_id(self, key: str) -> str | None:
        """The id that a reply with this key will have, if that is known before it is sent."""

    def deliver(self, reply: ApprovedReply) -> Delivery:
        """Raises only when it is certain that nothing was sent."""

    def find(self, reply: ApprovedReply) -> str | None:
        """The reply's id in the service, if there is a sign that it was sent."""


@runtime_checkable
class NoteTaker(Protocol):
    """A channel on which the team can be told something that the customer does not see."""

    @property
    def takes_notes(self) -> bool: ...

    def add_note(self, ticket: str, text: str) -> None: ...


def same_words(one: str, other: str) -> bool:
    """A help desk gives a text back with other spacing and markup."""
    return re.findall(r"[^\W_]+", one) == re.findall(r"[^\W_]+", other)
