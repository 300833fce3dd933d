"""What a past ticket asked, in words that can head an article."""

import re

from grounded.core.excerpts import excerpt
from grounded.desk.suggestions.classifiers import TextModels
from grounded.desk.suggestions.general import particulars_of
from grounded.desk.suggestions.types import SolvedTicket
from grounded.messages import Messages

QUESTION_CHARACTERS = 300
MOST_REQUESTS = 3
READ_CHARACTERS = 3000

_PREFIXES = re.compile(r"\A(?:(?:re|fwd?|aw|wg): *|\[[^\]]{0,40}\] *)+", re.IGNORECASE)


def question_in(ticket: SolvedTicket, messages: Messages) -> str:
    """The message's own requests where they stand alone. Else the subject says what they are about."""
    subject = _PREFIXES.sub("", ticket.subject).replace("::", ": ")
    found = messages.read(ticket.message[:READ_CHARACTERS]).requests if ticket.message.strip() else ()
    requests = [request for request in found if request.kind in ("question", "order")][:MOST_REQUESTS]
    asked = " ".join(request.text for request in requests)
    if not requests:
        asked = subject
    elif requests[0].leans:
        about = subject or excerpt(requests[0].context, QUESTION_CHARACTERS // 2)
        asked = f"{about}{' ' if about[-1:] in '.?!…' else ': '}{asked}"
    asked = excerpt(asked, QUESTION_CHARACTERS)
    return asked[:1].upper() + asked[1:]


def impersonal(question: str, ticket: SolvedTicket, models: TextModels) -> str:
    return question if ticket.is_macro else particulars_of(ticket, models).cut_from(question)
