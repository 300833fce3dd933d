"""A reply's delivery in the record. Its proposal holds the state, and each step is one guarded change of it."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from grounded.approvals import Proposal, ProposalStatus, add_proposal, proposals, status_at
from grounded.core.errors import ConflictError
from grounded.core.values import sha256_of
from grounded.desk import advance_version
from grounded.inbox.store import change_ticket
from grounded.inbox.tables import messages, received, tickets
from grounded.inbox.types import ApprovedReply, Delivery
from grounded.platform.database.connections import Database

STALE = Delivery("stale", "The ticket got a new message before this reply went out, so it was not sent.")


class Outgoing(NamedTuple):
    id: str
    ticket_id: str
    status: ProposalStatus
    awaits: str
    approved_at: datetime
    reply: ApprovedReply


class OutboxStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def approve(self, proposal: Proposal, reply: ApprovedReply, version: int, message_id: str | None) -> None:
        """Of any number of approvals of one version, on any servers, one gets past the first statement."""
        ticket_id, now = proposal.conversation_id or "", proposal.created_at
        row = {"kind": "reply", "sender": proposal.decided_by, "body": reply.text, "awaits": "delivery", "sent_at": now}
        with self._database.write() as connection:
            advance_version(connection, ticket_id, version)
            if not change_ticket(connection, ticket_id, tickets.c.status != "preparing", status="replied"):
                raise ConflictError("The customer's last message is still being read. Look again in a moment.")
            change_ticket(connection, ticket_id, problem=None, note_due=False, created_at=now)
            add_proposal(connection, proposal)
            connection.execute(
                insert(messages), {"id": proposal.id, "conversation_id": ticket_id, "created_at": now, **row}
            )
            if message_id:
                name_reply(connection, proposal.id, reply.channel, message_id)

    def unfinished(self, channel: str, now: datetime) -> list[Outgoing]:
        query = select(messages.c.id, messages.c.conversation_id, status_at(now), messages.c.awaits)
        query = query.add_columns(*proposals.c["created_at", "arguments"]).join(
            proposals, proposals.c.id == messages.c.id
        )
        with self._database.read() as connection:
            rows = connection.execute(
                query.where(messages.c.awaits.in_(("delivery", "finding"))).order_by(messages.c.number)
            )
            found = [Outgoing._make((*row[:-1], ApprovedReply.model_validate(row.arguments))) for row in rows]
        return [outgoing for outgoing in found if outgoing.reply.channel == channel]

    def start(self, reply_id: str, deadline: datetime) -> bool:
        """Whether this call may send it. If nothing is recorded by the deadline, its outcome is `unknown`."""
        change = update(proposals).where(proposals.c.id == reply_id, proposals.c.state == "approved")
        with self._database.write() as connection:
            return connection.execute(change.values(state="running", run_deadline=deadline)).rowcount == 1

    def put_back(self, outgoing: Outgoing, cause: str) -> None:
        """It waits for its channel, unless the ticket got a message while it was being tried."""
        waiting = {"state": "approved", "result": {"summary": f"It will be sent when the channel is back. {cause}"}}
        with self._database.write() as connection:
            if _was_followed(connection, outgoing.ticket_id, outgoing.id):
                end_delivery(connection, outgoing.id, STALE)
            else:
                connection.execute(update(proposals).where(proposals.c.id == outgoing.id).values(waiting))

    def finish(self, outgoing: Outgoing, delivery: Delivery) -> None:
        with self._database.write() as connection:
            if delivery.message_id:
                name_reply(connection, outgoing.id, outgoing.reply.channel, delivery.message_id)
            # A bounce can be quicker than the record of the sending.
            if connection.scalar(select(messages.c.awaits).where(messages.c.id == outgoing.id)):
                end_delivery(connection, outgoing.id, delivery)

    def stop_looking(self, reply_id: str) -> None:
        with self._database.write() as connection:
            connection.execute(update(messages).where(messages.c.id == reply_id).values(awaits=None))


def digest_of(channel: str, message_id: str) -> str:
    """Some systems give a Message-ID without its angle brackets."""
    return sha256_of(channel, message_id.strip("<>"))


def name_reply(connection: Connection, reply_id: str, channel: str, message_id: str) -> None:
    """From now on the channel's copy of it is known, and answers to it join its ticket."""
    digest = digest_of(channel, message_id)
    connection.execute(update(messages).where(messages.c.id == reply_id).values(external_id=message_id, digest=digest))
    if not connection.scalar(select(received.c.digest).where(received.c.digest == digest)):
        connection.execute(insert(received).values(digest=digest))


def end_delivery(connection: Connection, reply_id: str, delivery: Delivery) -> None:
    """A reply that did not arrive, or may not have, puts its ticket back before a person."""
    outcome = {"state": delivery.status, "result": {"summary": delivery.summary}}
    before = connection.execute(
        select(*proposals.c["conversation_id", "result"]).where(proposals.c.id == reply_id)
    ).first()
    if before is None:
        return
    connection.execute(update(proposals).where(proposals.c.id == reply_id).values(outcome))
    awaits = "finding" if delivery.status == "unknown" else None
    connection.execute(update(messages).where(messages.c.id == reply_id).values(awaits=awaits))
    if delivery.status in ("failed", "unknown", "stale"):
        change_ticket(connection, before.conversation_id, tickets.c.status != "preparing", status="open")
        change_ticket(connection, before.conversation_id, lane="person", problem=delivery.summary)
    elif before.result:
        # The doubt that reopened the ticket is over.
        doubted = tickets.c.status == "open", tickets.c.problem == before.result["summary"]
        if not _was_followed(connection, before.conversation_id, reply_id):
            change_ticket(connection, before.conversation_id, *doubted, status="replied")
        change_ticket(connection, before.conversation_id, doubted[1], problem=None)


def withdraw_replies(connection: Connection, ticket_id: str) -> bool:
    """Makes stale those that have not gone out. Returns whether any has not, or may not."""
    query = select(*proposals.c["id", "state"]).join(messages, messages.c.id == proposals.c.id)
    states = connection.execute(query.where(messages.c.conversation_id == ticket_id)).all()
    for reply_id in (reply_id for reply_id, state in states if state == "approved"):
        end_delivery(connection, reply_id, STALE)
    return any(state in ("approved", "running") for _, state in states)


def _was_followed(connection: Connection, ticket_id: str, reply_id: str) -> bool:
    thread = (
        select(*messages.c["id", "kind"])
        .where(messages.c.conversation_id == ticket_id)
        .order_by(messages.c.number.desc())
    )
    last = next(
        (row for row in connection.execute(thread).all() if row.id == reply_id or row.kind in ("customer", "agent")),
        None,
    )
    return last is None or last.id != reply_id
