"""Drafts each customer's message as it comes, behind the questions that people are waiting for."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from anyio import to_thread

from grounded.approvals import CREATE_ESCALATION_SUMMARY
from grounded.core.english.names import first_name
from grounded.core.errors import NotFoundError, UnavailableError
from grounded.core.values import MAX_QUESTION_CHARACTERS
from grounded.desk import Answer, Ask
from grounded.inbox.duties.store import DutyStore
from grounded.inbox.store import TicketStore, Undrafted
from grounded.inbox.types import INBOX, Lane
from grounded.knowledge import FileParser, UnreadableError, as_context, attachment_text, is_picture
from grounded.verdict import Question, Reason, Verdict

DUTY = "(drafting)"
MOST_PICTURES = 3
NOT_DRAFTED = "No draft could be made for the last message. The server's log has the cause."

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Drafting:
    duties: DutyStore
    tickets: TicketStore
    ask: Ask
    parser: FileParser

    async def catch_up(self, server: str) -> None:
        while message := await to_thread.run_sync(self._next, server):
            try:
                await self._draft(message)
            except UnavailableError:
                raise
            except Exception:
                # One message that cannot be read must not hold up those behind it.
                logger.exception("A ticket could not be drafted")
                await to_thread.run_sync(self.tickets.drafted, message, None, "person", NOT_DRAFTED)

    def _next(self, server: str) -> Undrafted | None:
        message = self.tickets.next_undrafted()
        return message if message and self.duties.hold(DUTY, server) else None

    async def _draft(self, message: Undrafted) -> None:
        text, name = await to_thread.run_sync(self._read, message)
        if not text:
            return await to_thread.run_sync(self.tickets.drafted, message, None, "person")
        answer = await self.ask.for_ticket(Question(text=text, conversation_id=message.ticket_id), INBOX, name)
        if answer.turn_id is None:
            raise UnavailableError(answer.because)
        return await to_thread.run_sync(self.tickets.drafted, message, answer.turn_id, lane_of(answer))

    def _read(self, message: Undrafted) -> tuple[str, str]:
        ticket = self.tickets.get(message.ticket_id)
        if ticket is None:
            raise NotFoundError("The ticket has been erased.")
        subject = f"Subject: {ticket.subject}" if ticket.subject and message.is_first else ""
        text = "\n\n".join(filter(None, [subject, message.body, *self._pictures(message)]))
        return text[:MAX_QUESTION_CHARACTERS], first_name(ticket.sender_name)

    def _pictures(self, message: Undrafted) -> Iterator[str]:
        """A screenshot often holds the very error that an article names."""
        files = self.tickets.files(message.ticket_id, message.message_id)
        pictures = [file for file in files if is_picture(file.data)]
        for picture in sorted(pictures, key=lambda file: -len(file.data))[:MOST_PICTURES]:
            with suppress(UnreadableError):
                yield as_context(attachment_text(self.parser, "screenshot.png", picture.data))


def lane_of(answer: Answer) -> Lane:
    if answer.reason is Reason.NOTHING_ASKED:
        return "nothing"
    tools = {proposal.tool_name for proposal in answer.proposals}
    if answer.reason is Reason.DESTRUCTIVE_REQUEST or CREATE_ESCALATION_SUMMARY.name in tools:
        return "person"
    if answer.verdict is Verdict.ANSWERED and not tools and all(part.kind != "holding" for part in answer.draft_parts):
        return "ready"
    return "look" if answer.citations or tools or any(part.likely for part in answer.parts) else "person"
