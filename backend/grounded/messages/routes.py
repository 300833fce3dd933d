"""Reading a saved e-mail."""

from fastapi import APIRouter, UploadFile

from grounded.core.values import Frozen
from grounded.messages.tickets import Tickets
from grounded.platform.http.access import Viewer
from grounded.platform.http.dependencies import Provided

router = APIRouter(prefix="/api", tags=["conversations"])


class Ticket(Frozen):
    text: str


@router.post("/tickets")
def read_ticket(file: UploadFile, tickets: Provided[Tickets], _: Viewer) -> Ticket:
    """The subject and body of an `.eml` file, to be sent as a question. Nothing is stored."""
    return Ticket(text=tickets.read(file.filename or "", file.file.read()))
