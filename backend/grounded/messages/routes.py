"""Reading a saved e-mail or a screenshot."""

from fastapi import APIRouter, UploadFile

from grounded.core.values import Frozen
from grounded.messages.tickets import Tickets
from grounded.platform.http.access import Viewer
from grounded.platform.http.dependencies import Provided

router = APIRouter(prefix="/api", tags=["conversations"])


class TicketText(Frozen):
    text: str


@router.post("/tickets")
def read_ticket(file: UploadFile, tickets: Provided[Tickets], _: Viewer) -> TicketText:
    """The text of an `.eml` file or a screenshot, to be sent as a question or with one. Nothing is stored."""
    return TicketText(text=tickets.read(file.filename or "", file.file.read()))
