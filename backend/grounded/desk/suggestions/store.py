"""Solved tickets and the suggestions that they make up, in the record."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, get_args

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    LargeBinary,
    Select,
    Text,
    delete,
    exists,
    func,
    insert,
    select,
    tuple_,
    update,
)

from grounded.core.batches import batched
from grounded.core.values import Page
from grounded.desk.conversations.tables import turn_answers, turns
from grounded.desk.gaps.grouping import AskedQuestion, packed, unpacked
from grounded.desk.suggestions.types import (
    ListedStatus,
    SolvedTicket,
    SuggestedAnswer,
    Suggestion,
    SuggestionStatus,
)
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import erasable_table, number_in

_TEXTS = ("subject", "message", "reply", "drafted", "question", "gist")

# A row whose words are no longer needed stays without them, so that importing its file again adds nothing.
solved_tickets = erasable_table(
    "solved_tickets",
    *(Column(name, Text, nullable=False) for name in _TEXTS),
    Column("people", JSON, nullable=False),
    Column("is_macro", Boolean, nullable=False),
    Column("suggestion_id", Text, index=True),
)

# A row belongs to the conversation whose words it holds. When that is erased, its other tickets are grouped anew.
suggestions = erasable_table(
    "suggestions",
    Column("status", Text, nullable=False, index=True),
    *(Column(name, Text, nullable=False) for name in ("space", "question", "gist", "basis", "contenders")),
    Column("vector", LargeBinary, nullable=False),
    Column("content", JSON(none_as_null=True)),
)

LISTED: tuple[ListedStatus, ...] = get_args(ListedStatus)
IDS_AT_ONCE = 500
_WORDLESS = dict.fromkeys(_TEXTS, "") | {"people": ()}
_HAS_WORDS = solved_tickets.c.reply != ""
_SIZE = select(func.count()).where(solved_tickets.c.suggestion_id == suggestions.c.id).scalar_subquery()


class DueCheck(NamedTuple):
    """A suggestion that was compared with documents that have changed since."""

    id: str
    contenders: str
    content: SuggestedAnswer


class SuggestionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def known(self, ticket_ids: Collection[str]) -> set[str]:
        with self._database.read() as connection:
            queries = (
                select(solved_tickets.c.id).where(solved_tickets.c.id.in_(ids))
                for ids in batched(ticket_ids, IDS_AT_ONCE)
            )
            return {ticket_id for query in queries for ticket_id in connection.scalars(query)}

    def add(self, tickets: Sequence[SolvedTicket]) -> None:
        with self._database.write() as connection:
            known = self.known([ticket.id for ticket in tickets])
            if rows := [ticket.model_dump() for ticket in tickets if ticket.id not in known]:
                connection.execute(insert(solved_tickets), rows)

    def collect_replies(self, most: int) -> int:
        """Takes the replies that operators have edited and then sent or copied, and says how many."""
        taken = exists().where(
            solved_tickets.c.id == turns.c.id, solved_tickets.c.reply.in_(("", turn_answers.c.reply))
        )
        query = (
            select(*turns.c["id", "conversation_id", "created_at", "unanswered"], *turn_answers.c["reply", "answer"])
            .join(turn_answers, turn_answers.c.id == turns.c.id)
            .where(turns.c.draft_use == "copied_edited", turn_answers.c.reply != "", ~taken)
            .limit(most)
        )
        with self._database.read() as connection:
            if connection.execute(query).first() is None:
                return 0
        with self._database.write() as connection:
            tickets = [_sent(row) for row in connection.execute(query).mappings()]
            for ticket in tickets:
                earlier = select(solved_tickets.c.suggestion_id).where(solved_tickets.c.id == ticket.id)
                undecided = suggestions.c.status.not_in(("accepted", "dismissed"))
                connection.execute(delete(suggestions).where(suggestions.c.id.in_(earlier), undecided))
                connection.execute(delete(solved_tickets).where(solved_tickets.c.id == ticket.id))
            self.add(tickets)
        return len(tickets)

    def ungrouped(self, space: str, most: int) -> list[SolvedTicket]:
        query = select(solved_tickets).where(_is_ungrouped(space)).order_by(solved_tickets.c.number).limit(most)
        with self._database.read() as connection:
            return [SolvedTicket.model_validate(row) for row in connection.execute(query).mappings()]

    def founders(self, space: str, statuses: Collection[SuggestionStatus]) -> list[AskedQuestion]:
        query = select(*suggestions.c["id", "question", "vector", "gist"]).order_by(suggestions.c.number)
        with self._database.read() as connection:
            rows = connection.execute(query.where(suggestions.c.space == space, suggestions.c.status.in_(statuses)))
            return [AskedQuestion(row.id, row.question, unpacked(row.vector), row.gist) for row in rows]

    def place(self, placed: Sequence[tuple[SolvedTicket, AskedQuestion]], space: str) -> None:
        """Each ticket with its group's founder. One that was erased or placed meanwhile is passed over."""
        with self._database.write() as connection:
            for ticket, founder in placed:
                read = {"question": ticket.question, "gist": ticket.gist}
                change = update(solved_tickets).where(solved_tickets.c.id == ticket.id, _is_ungrouped(space))
                if not connection.execute(change, read | {"suggestion_id": founder.id}).rowcount:
                    continue
                if founder.id == ticket.id:
                    row = ticket.model_dump(include={"id", "conversation_id", "created_at"}) | read
                    fresh = {"status": "unread", "basis": "", "contenders": "", "vector": packed(founder.vector)}
                    connection.execute(delete(suggestions).where(suggestions.c.id == ticket.id))
                    connection.execute(insert(suggestions), row | fresh | {"space": space})
            _reopen(connection, {founder.id for _, founder in placed})

    def unread(self, most: int) -> list[str]:
        with self._database.read() as connection:
            return list(connection.scalars(_by_size(suggestions.c.id).where(_has(["unread"])).limit(most)))

    def latest_tickets(self, suggestion_id: str, most: int) -> list[SolvedTicket]:
        query = select(solved_tickets).where(solved_tickets.c.suggestion_id == suggestion_id, _HAS_WORDS)
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(solved_tickets.c.number.desc()).limit(most))
            return [SolvedTicket.model_validate(row) for row in rows.mappings()]

    def merge(self, suggestion_id: str, into: str) -> None:
        with self._database.write() as connection:
            gone = delete(suggestions).where(suggestions.c.id == suggestion_id, suggestions.c.status == "unread")
            if connection.execute(gone).rowcount:
                moved = update(solved_tickets).where(solved_tickets.c.suggestion_id == suggestion_id)
                connection.execute(moved, {"suggestion_id": into})
                _reopen(connection, [into])

    def put(self, asked: AskedQuestion, content: SuggestedAnswer, source: SolvedTicket, **checked: str) -> None:
        """`checked` names the basis and the contenders that the content was compared with."""
        row = source.model_dump(include={"conversation_id", "created_at"}) | checked
        row |= {"question": asked.text, "gist": content.answer, "vector": packed(asked.vector), **_holding(content)}
        with self._database.write() as connection:
            if self.known([source.id]):
                connection.execute(update(suggestions).where(suggestions.c.id == asked.id, _has(["unread"])), row)

    def due_checks(self, basis: str, most: int) -> list[DueCheck]:
        query = _by_size(*suggestions.c["id", "contenders", "content"]).where(_has(["waiting", "answered"]))
        with self._database.read() as connection:
            rows = connection.execute(query.where(suggestions.c.basis != basis).limit(most))
            return [DueCheck(row.id, row.contenders, SuggestedAnswer.model_validate(row.content)) for row in rows]

    def note_check(self, check: DueCheck, basis: str) -> None:
        change = update(suggestions).where(suggestions.c.id == check.id, _has(["waiting", "answered"]))
        with self._database.write() as connection:
            connection.execute(change, {"basis": basis, "contenders": check.contenders, **_holding(check.content)})

    def get(self, suggestion_id: str) -> Suggestion | None:
        with self._database.read() as connection:
            row = connection.execute(_listing().where(suggestions.c.id == suggestion_id, _has(LISTED))).first()
        return None if row is None else _suggestion(row)

    def page(self, status: ListedStatus, limit: int, cursor: str | None) -> Page[Suggestion]:
        query = _listing().where(_has([status])).limit(limit + 1)
        if cursor:
            size, _, number = cursor.partition("-")
            query = query.where(tuple_(-_SIZE, suggestions.c.number) > (-number_in(size), number_in(number)))
        with self._database.read() as connection:
            rows = connection.execute(query).all()
        last = rows[limit - 1] if len(rows) > limit else None
        return Page(items=tuple(map(_suggestion, rows[:limit])), next_cursor=last and f"{last.size}-{last.number}")

    def totals(self) -> dict[SuggestionStatus, int]:
        query = select(suggestions.c.status, func.count()).where(_SIZE > 0).group_by(suggestions.c.status)
        with self._database.read() as connection:
            return {status: count for status, count in connection.execute(query)}  # noqa: C416

    def count_ungrouped(self, space: str) -> int:
        with self._database.read() as connection:
            return connection.scalar(select(func.count()).select_from(solved_tickets).where(_is_ungrouped(space))) or 0

    def dismiss(self, suggestion_id: str) -> None:
        with self._database.write() as connection:
            connection.execute(update(suggestions).where(suggestions.c.id == suggestion_id), {"status": "dismissed"})

    def close(self, suggestion_id: str, status: SuggestionStatus) -> None:
        """Drops the customers' words, for which there is no more use."""
        own_tickets = update(solved_tickets).where(solved_tickets.c.suggestion_id == suggestion_id)
        closed = {"status": status, "content": None, "question": "", "gist": ""}
        with self._database.write() as connection:
            connection.execute(update(suggestions).where(suggestions.c.id == suggestion_id), closed)
            connection.execute(own_tickets, _WORDLESS)

    def clear(self) -> int:
        """An operator's reply keeps its empty row, or it would be collected again."""
        with self._database.write() as connection:
            held = connection.scalar(select(func.count()).where(_HAS_WORDS)) or 0
            connection.execute(delete(suggestions))
            connection.execute(delete(solved_tickets).where(solved_tickets.c.conversation_id.is_(None)))
            connection.execute(update(solved_tickets), _WORDLESS | {"suggestion_id": None})
        return held


def _sent(row: Mapping[Any, Any]) -> SolvedTicket:
    """Where a request was left open, the operator wrote its answer and the draft gave the others."""
    is_open = bool(row["unanswered"])
    return SolvedTicket(
        **{name: row[name] for name in ("id", "conversation_id", "created_at", "reply")},
        message=row["answer"]["question"],
        question=" ".join(row["unanswered"]) if len(row["unanswered"]) < len(row["answer"]["parts"]) else "",
        drafted=row["answer"]["draft"] if is_open else "",
    )


def _is_ungrouped(space: str) -> ColumnElement[bool]:
    return _HAS_WORDS & ~exists().where(
        suggestions.c.id == solved_tickets.c.suggestion_id,
        suggestions.c.space == space,
        suggestions.c.status.not_in(("accepted", "unusable")),
    )


def _has(statuses: Collection[SuggestionStatus]) -> ColumnElement[bool]:
    return suggestions.c.status.in_(statuses) & (_SIZE > 0)


def _by_size(*columns: ColumnElement[Any]) -> Select[Any]:
    return select(*columns).order_by(_SIZE.desc(), suggestions.c.number)


def _listing() -> Select[Any]:
    return _by_size(*suggestions.c["id", "number", "status", "content"], _SIZE.label("size"))


def _suggestion(row: Any) -> Suggestion:
    return Suggestion(**row.content, id=row.id, count=row.size, status=row.status)


def _holding(content: SuggestedAnswer) -> dict[str, object]:
    return {"status": content.standing, "content": content.model_dump(mode="json")}


def _reopen(connection: Connection, suggestion_ids: Collection[str]) -> None:
    """A new reply to an answered question may contradict the documents."""
    answered = update(suggestions).where(suggestions.c.id.in_(suggestion_ids), suggestions.c.status == "answered")
    connection.execute(answered, {"status": "unread"})
