"""Tickets in the record: finding them, and what operators and drafting change."""

from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, false, func, literal, or_, select, tuple_, update

from grounded.approvals import proposals, status_at
from grounded.core.errors import InvalidInputError
from grounded.core.values import Page
from grounded.inbox.tables import attachments, messages, tickets
from grounded.inbox.types import Attachment, File, Lane, Ticket, TicketFilter, TicketMessage
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import conversations, number_in

MOST_COUNTED = 100
MOST_SEARCH_WORDS = 20
PREVIEW_CHARACTERS = 200
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
TICK = timedelta(microseconds=1)

_VERSION = select(conversations.c.version).where(conversations.c.id == tickets.c.id).scalar_subquery()
_PREVIEW = (
    select(func.substr(messages.c.body, 1, PREVIEW_CHARACTERS))
    .where(messages.c.conversation_id == tickets.c.id, messages.c.kind != "reply")
    .order_by(messages.c.number.desc())
    .limit(1)
    .scalar_subquery()
)
_TICKETS = select(tickets, _VERSION.label("version"), func.coalesce(_PREVIEW, "").label("preview"))
_ORDER = tickets.c["waiting_since", "number"]


class Undrafted(NamedTuple):
    message_id: str
    ticket_id: str
    body: str
    is_first: bool


class TicketStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, ticket_id: str) -> Ticket | None:
        with self._database.read() as connection:
            row = connection.execute(_TICKETS.where(tickets.c.id == ticket_id)).mappings().first()
        return None if row is None else Ticket.model_validate(row)

    def page(self, wanted: TicketFilter, limit: int, cursor: str | None) -> Page[Ticket]:
        """What waits comes oldest first, and what is finished newest first."""
        newest_first = wanted.status in ("replied", "closed")
        query = _TICKETS.where(*_conditions(wanted)).limit(limit + 1)
        query = query.order_by(*(column.desc() if newest_first else column for column in _ORDER))
        if cursor:
            place = tuple_(
                *(literal(value, column.type) for value, column in zip(_place_of(cursor), _ORDER, strict=True))
            )
            query = query.where(tuple_(*_ORDER) < place if newest_first else tuple_(*_ORDER) > place)
        with self._database.read() as connection:
            rows = connection.execute(query).mappings().all()
        last = rows[limit - 1] if len(rows) > limit else None
        return Page(
            items=tuple(map(Ticket.model_validate, rows[:limit])),
            next_cursor=f"{(last['waiting_since'] - EPOCH) // TICK}.{last['number']}" if last else None,
        )

    def count(self, wanted: TicketFilter) -> int:
        """Stops at a hundred, so that it costs the same however many there are."""
        some = select(tickets.c.number).where(*_conditions(wanted)).limit(MOST_COUNTED).subquery()
        with self._database.read() as connection:
            return connection.execute(select(func.count()).select_from(some)).scalar_one()

    def thread(self, ticket_id: str, now: datetime) -> list[TicketMessage]:
        query = select(messages, status_at(now), proposals.c.result).outerjoin(
            proposals, proposals.c.id == messages.c.id
        )
        files = select(*attachments.c["id", "message_id", "filename"], func.length(attachments.c.data).label("size"))
        with self._database.read() as connection:
            rows = connection.execute(
                query.where(messages.c.conversation_id == ticket_id).order_by(messages.c.number)
            ).all()
            attached = connection.execute(
                files.where(attachments.c.conversation_id == ticket_id).order_by(attachments.c.number)
            ).all()
        return [
            TicketMessage(
                **row._asdict(),
                attachments=[Attachment(**file._asdict()) for file in attached if file.message_id == row.id],
                delivery=row.status,
                delivery_note=row.result and row.result["summary"],
            )
            for row in rows
        ]

    def seen_ids(self, ticket_id: str) -> list[str]:
        """What the channel calls its messages, oldest first."""
        query = select(messages.c.external_id).where(messages.c.conversation_id == ticket_id)
        with self._database.read() as connection:
            return list(filter(None, connection.scalars(query.order_by(messages.c.number))))

    def file(self, ticket_id: str, attachment_id: str) -> File | None:
        return next(iter(self._files(ticket_id, attachments.c.id == attachment_id)), None)

    def files(self, ticket_id: str, message_id: str) -> list[File]:
        return self._files(ticket_id, attachments.c.message_id == message_id)

    def assign(self, ticket_id: str, assignee: str | None) -> None:
        with self._database.write() as connection:
            change_ticket(connection, ticket_id, assignee=assignee)

    def set_closed(self, ticket_id: str, version: int | None, *, closed: bool) -> bool:
        """Whether it was still at `version`, so that closing cannot bury a message that has just come."""
        unchanged = [] if version is None else [_VERSION == version]  # noqa: SIM300
        with self._database.write() as connection:
            status = "closed" if closed else "preparing" if _has_undrafted(connection, ticket_id) else "open"
            return change_ticket(connection, ticket_id, *unchanged, status=status)

    def next_undrafted(self) -> Undrafted | None:
        query = select(*messages.c["id", "conversation_id", "body", "number"]).where(messages.c.awaits == "drafting")
        with self._database.read() as connection:
            if (row := connection.execute(query.order_by(messages.c.number).limit(1)).first()) is None:
                return None
            first = select(func.min(messages.c.number)).where(messages.c.conversation_id == row.conversation_id)
            return Undrafted(row.id, row.conversation_id, row.body, connection.scalar(first) == row.number)

    def drafted(self, message: Undrafted, turn_id: str | None, lane: Lane, problem: str | None = None) -> None:
        """A ticket is in the lane of the hardest of its unanswered messages."""
        done = update(messages).where(messages.c.id == message.message_id, messages.c.awaits == "drafting")
        with self._database.write() as connection:
            if not connection.execute(done.values(awaits=None, turn_id=turn_id)).rowcount:
                return
            change_ticket(connection, message.ticket_id, tickets.c.lane.in_(easier_than(lane)), lane=lane)
            if problem:
                change_ticket(connection, message.ticket_id, problem=problem)
            if not _has_undrafted(connection, message.ticket_id):
                change_ticket(connection, message.ticket_id, tickets.c.status == "preparing", status="open")

    def raise_lane(self, ticket_id: str, version: int, lane: Lane) -> None:
        with self._database.write() as connection:
            unchanged = _VERSION == version  # noqa: SIM300
            change_ticket(connection, ticket_id, unchanged, tickets.c.lane.in_(easier_than(lane)), lane=lane)

    def notes_due(self, channel: str) -> list[str]:
        due = select(tickets.c.id).where(tickets.c.note_due, tickets.c.channel == channel, tickets.c.status == "open")
        with self._database.read() as connection:
            return list(connection.scalars(due.order_by(tickets.c.number)))

    def set_note_due(self, ticket_id: str, *, due: bool) -> bool:
        """Whether this call changed it."""
        with self._database.write() as connection:
            return change_ticket(connection, ticket_id, tickets.c.note_due != due, note_due=due)

    def _files(self, ticket_id: str, condition: ColumnElement[bool]) -> list[File]:
        query = select(*attachments.c["filename", "data"]).where(attachments.c.conversation_id == ticket_id, condition)
        with self._database.read() as connection:
            return [File(*row) for row in connection.execute(query.order_by(attachments.c.number))]


def easier_than(lane: Lane) -> tuple[Lane, ...]:
    by_need: tuple[Lane, ...] = ("nothing", "ready", "look", "person")
    return by_need[: by_need.index(lane)]


def change_ticket(connection: Connection, ticket_id: str, *conditions: ColumnElement[bool], **values: Any) -> bool:
    return (
        connection.execute(update(tickets).where(tickets.c.id == ticket_id, *conditions).values(values)).rowcount == 1
    )


def _has_undrafted(connection: Connection, ticket_id: str) -> bool:
    awaited = connection.scalars(select(messages.c.awaits).where(messages.c.conversation_id == ticket_id))
    return "drafting" in awaited.all()


def _conditions(wanted: TicketFilter) -> list[ColumnElement[bool]]:
    named = wanted.model_dump(include={"status", "lane", "channel"}, exclude_none=True)
    conditions = [tickets.c[name] == value for name, value in named.items()]
    holders = [tickets.c.assignee == wanted.assignee] if wanted.assignee else []
    holders += [tickets.c.assignee.is_(None)] if wanted.unassigned else []
    words = wanted.words.casefold().split()[:MOST_SEARCH_WORDS]
    conditions += [tickets.c.folded_words.contains(word, autoescape=True) for word in words]
    return [*conditions, or_(false(), *holders)] if holders else conditions


def _place_of(cursor: str) -> tuple[datetime, int]:
    ticks, _, number = cursor.partition(".")
    try:
        return EPOCH + int(ticks) * TICK, number_in(number)
    except (ValueError, OverflowError) as error:
        raise InvalidInputError("The cursor is not one that this list gave out.") from error
