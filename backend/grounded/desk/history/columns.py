"""Recognises the columns of an export, and the fields of its JSON, by the names that help desks give them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from grounded.core.errors import InvalidInputError
from grounded.desk.history.types import ColumnChoice, PastTicket


def _names(names: str) -> tuple[str, ...]:
    return tuple(name.replace("_", " ") for name in names.split())


# In each, the likeliest first.
REFERENCE = _names("ticket_id ticket_number ticket_no conversation_id case_id case_number display_id id number ticket")
SUBJECT = _names("subject ticket_subject conversation_subject title summary topic")
MESSAGE = _names(
    """description_text description ticket_description customer_message question questions customer_question
    first_message initial_message original_message message request inquiry enquiry query problem issue body_text
    ticket_body body text content comment preview"""
)
REPLY = _names(
    """agent_reply agent_response public_reply first_reply reply_text reply_body reply replies response answer answers
    agent_answer agent_message agent_comment last_reply latest_reply final_reply last_public_comment latest_comment
    last_comment support_reply support_response solution resolution resolution_notes resolution_note"""
)
MACRO_TITLE = _names("macro macro_name macro_title saved_reply saved_reply_name canned_response title name")
MACRO_TEXT = (*_names("macro_text comment_value content content_html text comment body message"), *REPLY)
STATUS = _names("status ticket_status state")
AUTHOR = _names("author comment_author author_name author_id created_by")

UNSOLVED = frozenset(
    _names("new open active pending hold on_hold spam deleted waiting_on_customer waiting_on_third_party 2 3")
)
_PERSON = re.compile(
    r"(?:requester|customer|contact|submitter|assignee|agent|responder|assigned to|from|sender|author|user"
    r"|company|organi[sz]ation|primary customer)(?: (?:full |first |last )?name| first| last| e ?mail(?: address)?)?"
    r"|(?:full |first |last )?name|e ?mail(?: address)?"
)


def folded(name: str) -> str:
    """ "Ticket ID", "ticket_id" and "ticketId" are one name."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()))


@dataclass(frozen=True)
class Columns:
    """Folded names. One that the export lacks is empty."""

    reference: str
    subject: str
    message: str
    reply: str
    status: str
    author: str
    people: tuple[str, ...]
    of_macros: bool

    @classmethod
    def among(cls, header: Iterable[str], choice: ColumnChoice) -> Self:
        names = [folded(name) for name in header]
        chosen = {field: folded(name) for field, name in choice if name}
        free = [name for name in names if name not in chosen.values()]

        def first(known: Iterable[str]) -> str:
            return next((name for name in known if name in free), "")

        subject, message, reply = (
            chosen.get(field) or first(known)
            for field, known in (("subject", SUBJECT), ("message", MESSAGE), ("reply", REPLY))
        )
        people = tuple(name for name in names if _PERSON.fullmatch(name))
        title, text = first(MACRO_TITLE), first(MACRO_TEXT)
        # A customer's words must never pass for the team's, so anything that only a ticket has rules a macro out.
        only_of_tickets = {"subject", "first message", *people} - {"name"}
        of_tickets = chosen or (message and reply) or only_of_tickets.intersection(names)
        if title and text and not of_tickets:
            return cls(first(REFERENCE), title, "", text, "", "", (), of_macros=True)
        return cls(first(REFERENCE), subject, message, reply, first(STATUS), first(AUTHOR), people, of_macros=False)

    @property
    def found(self) -> set[str]:
        return {self.subject, self.message, self.reply} - {""}

    def ticket(self, row: Mapping[str, str]) -> PastTicket:
        subject, message, reply = (row.get(name, "").strip() for name in (self.subject, self.message, self.reply))
        if not subject and not message:
            raise InvalidInputError("It has no title." if self.of_macros else "It has neither a subject nor a message.")
        return PastTicket(
            reference=row.get(self.reference, "").strip(),
            subject=subject,
            message=message,
            replies=(reply,) if reply else (),
            people=tuple(filter(None, (row.get(name, "").strip() for name in self.people))),
            is_macro=self.of_macros,
            is_solved=folded(row.get(self.status, "")) not in UNSOLVED and folded(row.get("active", "")) != "false",
        )
