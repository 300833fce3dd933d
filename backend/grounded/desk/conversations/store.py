"""Conversations and turns in the record."""

from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, UnaryExpression, delete, exists, func, insert, select, update

from grounded.core.values import Page
from grounded.desk.conversations.tables import turn_answers, turns
from grounded.desk.conversations.types import AnsweredTurn, Conversation, Turn
from grounded.desk.drafts.store import revise_draft
from grounded.desk.drafts.types import StoredDraft
from grounded.desk.gaps.store import refusals
from grounded.desk.gaps.types import Refusal
from grounded.desk.handoffs.store import handoffs
from grounded.desk.types import Answer
from grounded.platform.database.connections import Database
from grounded.platform.database.erasable import Rows, conversations, require_conversation


def _of_one_turn(column: ColumnElement[Any], order: UnaryExpression[Any]) -> ColumnElement[Any]:
    return (
        select(column).where(turns.c.conversation_id == conversations.c.id).order_by(order).limit(1).scalar_subquery()
    )


_SUMMARY = (
    func.coalesce(_of_one_turn(turns.c.requests[0, "text"].as_string(), turns.c.number.asc()), "").label("title"),
    *(_of_one_turn(turns.c[name], turns.c.number.desc()).label(name) for name in ("verdict", "reason", "confidence")),
    conversations.c.created_at.label("updated_at"),
)


class ConversationStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._conversations = Rows(database, conversations, Conversation, _SUMMARY)
        self._turns = Rows(database, turns, Turn)

    def start(self, conversation: Conversation) -> None:
        row = {"id": conversation.id, "conversation_id": conversation.id, "created_at": conversation.updated_at}
        with self._database.write() as connection:
            connection.execute(insert(conversations).values(**row, started_by=conversation.started_by))

    def conversation(self, conversation_id: str) -> Conversation | None:
        return self._conversations.get(conversation_id)

    def search(
        self, words: Sequence[str], started_by: str | None, limit: int, cursor: str | None
    ) -> Page[Conversation]:
        """Those with a turn whose question or reply holds all the words, latest first."""
        # Folded here, because SQLite's own matching ignores the case of ASCII letters only.
        text = turn_answers.c.folded_question + "\n" + turn_answers.c.folded_reply
        matches = (text.contains(word.casefold(), autoescape=True) for word in words)
        conditions: list[ColumnElement[bool]] = [
            exists().where(turn_answers.c.conversation_id == conversations.c.id, *matches)
        ]
        if started_by is not None:
            conditions.append(conversations.c.started_by == started_by)
        return self._conversations.newest(conditions, limit, cursor)

    def add_turn(
        self,
        turn: Turn,
        answer: Answer | None,
        refused: Sequence[Refusal],
        redraft: Callable[[StoredDraft | None], StoredDraft],
    ) -> None:
        """Only a turn in a conversation has an answer and a draft. Raises `NotFoundError` if that has been erased."""
        erasable_by = turn.model_dump(include={"conversation_id", "created_at"})
        with self._database.write() as connection:
            require_conversation(connection, turn.conversation_id)
            connection.execute(insert(turns), turn.model_dump())
            if refused:
                rows = [refusal.model_dump(mode="json") | erasable_by for refusal in refused]
                connection.execute(insert(refusals), rows)
            if answer and turn.draft_id:
                kept = {"folded_question": answer.question.casefold(), "answer": answer.model_dump(mode="json")}
                connection.execute(insert(turn_answers).values(id=turn.id, folded_reply="", **kept, **erasable_by))
                revise_draft(connection, turn.draft_id, redraft)
                _renew_conversation(connection, turn)

    def replace_answer(self, turn_id: str, answer: Answer) -> None:
        """Does nothing unless an answer is kept for the turn."""
        change = update(turn_answers).where(turn_answers.c.id == turn_id).values(answer=answer.model_dump(mode="json"))
        with self._database.write() as connection:
            connection.execute(change)

    def set_reply(self, turn_id: str, text: str, *, edited: bool) -> None:
        draft_use = "copied_edited" if edited else "copied_unchanged"
        with self._database.write() as connection:
            connection.execute(update(turns).where(turns.c.id == turn_id).values(draft_use=draft_use))
            connection.execute(
                update(turn_answers)
                .where(turn_answers.c.id == turn_id)
                .values(reply=text, folded_reply=text.casefold())
            )

    def turn(self, turn_id: str) -> Turn | None:
        return self._turns.get(turn_id)

    def latest_turns(self, conversation_id: str, count: int, before: Turn | None = None) -> list[Turn]:
        """Oldest first, with each message as it was last corrected. `before` leaves out its message and later ones."""
        latest = select(func.max(turns.c.number)).where(turns.c.conversation_id == conversation_id)
        latest = latest.group_by(turns.c.first_turn_id)
        if before:
            first = select(func.min(turns.c.number)).where(
                turns.c.conversation_id == conversation_id, turns.c.first_turn_id == before.first_turn_id
            )
            latest = latest.having(func.min(turns.c.number) < first.correlate(None).scalar_subquery())
        return list(reversed(self._turns.newest([turns.c.number.in_(latest.correlate(None))], count, None).items))

    def last_asking(self, conversation_id: str, question: str) -> Turn | None:
        """The latest turn of this very message."""
        same = select(turn_answers.c.id).where(
            turn_answers.c.conversation_id == conversation_id, turn_answers.c.folded_question == question.casefold()
        )
        return next(iter(self._turns.newest([turns.c.id.in_(same)], 1, None).items), None)

    def answered_turn(self, turn_id: str) -> AnsweredTurn | None:
        return next(iter(self._answered(turns.c.id == turn_id)), None)

    def answered_turns(self, conversation_id: str) -> list[AnsweredTurn]:
        return self._answered(turns.c.conversation_id == conversation_id)

    def _answered(self, condition: ColumnElement[bool]) -> list[AnsweredTurn]:
        query = select(turns, turn_answers.c.answer, turn_answers.c.reply).join(
            turn_answers, turn_answers.c.id == turns.c.id
        )
        handed = select(handoffs).where(handoffs.c.id.in_(select(turns.c.first_turn_id).where(condition)))
        with self._database.read() as connection:
            rows = connection.execute(query.where(condition).order_by(turns.c.number)).mappings().all()
            by_id = {row["id"]: row for row in connection.execute(handed).mappings()}
        found = ((row, by_id.get(row["first_turn_id"])) for row in rows)
        return [
            AnsweredTurn.model_validate({**row, "handed_off": handoff, "handoff_status": handoff and handoff["status"]})
            for row, handoff in found
        ]


def _renew_conversation(connection: Connection, turn: Turn) -> None:
    taken_out = delete(conversations).where(conversations.c.id == turn.conversation_id)
    row = (
        connection.execute(taken_out.returning(*conversations.c["id", "conversation_id", "started_by", "version"]))
        .mappings()
        .one()
    )
    connection.execute(
        insert(conversations).values({**row, "created_at": turn.created_at, "version": row["version"] + 1})
    )
