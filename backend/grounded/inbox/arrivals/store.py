"""Files an incoming message under its ticket, in one transaction and at most once."""

from datetime import datetime
from typing import Any, NamedTuple
from uuid import uuid4

from sqlalchemy import Connection, Row, insert, select, update

from grounded.desk import advance_version, discard_draft
from grounded.inbox.outbox.store import digest_of, end_delivery, name_reply, withdraw_replies
from grounded.inbox.store import change_ticket
from grounded.inbox.tables import attachments, messages, received, tickets
from grounded.inbox.types import INBOX, Delivery, Incoming, same_words
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import conversations

MOST_REFERENCES = 50
REOPENED = "It was reopened in the help desk."


class Arrival(NamedTuple):
    ticket_id: str | None
    """None when its ticket has been erased, or when it concerns none."""
    is_new: bool


class ArrivalStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, channel: str, incoming: list[Incoming], now: datetime, *, notes: bool = False) -> list[Arrival]:
        with self._database.write() as connection:
            return [_Filing(connection, channel, message, now).file(notes) for message in incoming]


class _Filing(NamedTuple):
    connection: Connection
    channel: str
    message: Incoming
    now: datetime

    def file(self, notes: bool) -> Arrival:
        connection, message = self.connection, self.message
        digest = digest_of(self.channel, message.id)
        if connection.scalar(select(received.c.digest).where(received.c.digest == digest)):
            filed = select(messages.c.conversation_id).where(messages.c.digest == digest)
            return Arrival(connection.scalar(filed), is_new=False)
        connection.execute(insert(received).values(digest=digest))
        if message.kind == "bounce" and (ticket_id := self._bounce()):
            return Arrival(ticket_id, is_new=True)
        ticket = self._ticket()
        if message.kind == "closed":
            return Arrival(ticket and self._close(ticket.id), is_new=True)
        if message.kind == "open":
            return Arrival(self._reopen(ticket) if ticket and ticket.closed_elsewhere else None, is_new=True)
        ticket = ticket or self._open_ticket(notes)
        if not (message.kind == "agent" and self._is_own_reply(ticket.id)):
            self._append(ticket, digest)
        return Arrival(ticket.id, is_new=True)

    def _ticket(self) -> Row[Any] | None:
        """Anyone who was copied in can quote a Message-ID, so a mail joins only its own sender's ticket."""
        query = select(tickets).where(tickets.c.channel == self.channel)
        if self.message.ticket_id:
            return self.connection.execute(query.where(tickets.c.external_id == self.message.ticket_id)).first()
        referred = [row.conversation_id for row in self._referred()]
        found = self.connection.execute(select(tickets).where(tickets.c.id.in_(referred)))
        return next((ticket for ticket in found if ticket.sender.casefold() == self.message.sender.casefold()), None)

    def _referred(self) -> list[Row[Any]]:
        digests = [digest_of(self.channel, each) for each in self.message.refers_to[-MOST_REFERENCES:]]
        query = select(*messages.c["id", "conversation_id", "kind"]).where(messages.c.digest.in_(digests))
        return list(self.connection.execute(query.order_by(messages.c.number.desc())))

    def _bounce(self) -> str | None:
        reply = next((row for row in self._referred() if row.kind == "reply"), None)
        if reply:
            end_delivery(self.connection, reply.id, Delivery("failed", f"It bounced: {self.message.problem}"))
        return reply and reply.conversation_id

    def _close(self, ticket_id: str) -> str:
        self._stop_drafting(ticket_id)
        change_ticket(self.connection, ticket_id, status="closed", closed_elsewhere=True)
        return ticket_id

    def _reopen(self, ticket: Row[Any]) -> str:
        """A customer's message that came with it has done so already. A draft that has had its reply is dropped."""
        connection, ticket_id = self.connection, ticket.id
        change_ticket(connection, ticket_id, closed_elsewhere=False)
        if ticket.status in ("replied", "closed"):
            thread = select(messages.c.kind).where(messages.c.conversation_id == ticket_id)
            if connection.scalar(thread.order_by(messages.c.number.desc()).limit(1)) != "customer":
                discard_draft(connection, ticket_id)
            advance_version(connection, ticket_id)
            waiting = {"lane": "person", "waiting_since": self.message.sent_at, "problem": REOPENED}
            change_ticket(connection, ticket_id, status="open", **waiting)
        return str(ticket_id)

    def _open_ticket(self, notes: bool) -> Row[Any]:
        message, ticket_id = self.message, uuid4().hex
        erasable = {"id": ticket_id, "conversation_id": ticket_id, "created_at": self.now}
        self.connection.execute(insert(conversations), {**erasable, "started_by": INBOX.name})
        row = {
            "channel": self.channel,
            "external_id": message.ticket_id or message.id,
            "sender": message.sender,
            "sender_name": message.sender_name,
            "subject": message.subject,
            "folded_words": f"{message.subject} {message.sender_name} {message.sender}".casefold(),
            "status": "open",
            "lane": "nothing",
            "waiting_since": message.sent_at,
            "note_due": notes,
        }
        return self.connection.execute(insert(tickets).returning(tickets), erasable | row).one()

    def _is_own_reply(self, ticket_id: str) -> bool:
        """A reply whose acknowledgement was lost comes back as an agent's comment, which settles it."""
        replies = select(*messages.c["id", "body", "external_id"]).where(
            messages.c.conversation_id == ticket_id, messages.c.kind == "reply"
        )
        for reply in self.connection.execute(replies.order_by(messages.c.number.desc())).all():
            if reply.external_id is None and same_words(reply.body, self.message.body):
                name_reply(self.connection, reply.id, self.channel, self.message.id)
                end_delivery(self.connection, reply.id, Delivery("executed", "It was found on the ticket."))
                return True
        return False

    def _append(self, ticket: Row[Any], digest: str) -> None:
        connection, message, message_id = self.connection, self.message, uuid4().hex
        erasable = {"conversation_id": ticket.id, "created_at": self.now}
        kind = "automatic" if message.kind == "bounce" else message.kind
        row = {"kind": kind, "sender": message.sender, "body": message.body, "sent_at": message.sent_at}
        row |= {"external_id": message.id, "digest": digest, "awaits": "drafting" if kind == "customer" else None}
        connection.execute(insert(messages), {"id": message_id, **erasable, **row})
        for file in message.files:
            attached = {"id": uuid4().hex, "message_id": message_id, "filename": file.filename, "data": file.data}
            connection.execute(insert(attachments), attached | erasable)
        change_ticket(connection, ticket.id, created_at=self.now)
        if kind == "automatic":
            return
        advance_version(connection, ticket.id)
        is_unsent = withdraw_replies(connection, ticket.id)
        if kind == "agent":
            self._stop_drafting(ticket.id)
            change_ticket(connection, ticket.id, status="replied", problem=None, note_due=False)
            return
        if ticket.status in ("replied", "closed") and not is_unsent:
            discard_draft(connection, ticket.id)
            change_ticket(connection, ticket.id, lane="nothing", waiting_since=message.sent_at, problem=None)
        trouble = {"lane": "person", "problem": message.problem} if message.problem else {}
        change_ticket(connection, ticket.id, status="preparing", **trouble)

    def _stop_drafting(self, ticket_id: str) -> None:
        waiting = messages.c.conversation_id == ticket_id, messages.c.kind == "customer"
        self.connection.execute(update(messages).where(*waiting).values(awaits=None))
