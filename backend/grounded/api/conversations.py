"""Conversations, and the tickets that start them."""

from typing import Annotated

from fastapi import APIRouter, Query, UploadFile

from grounded.api.access import Operator, Viewer
from grounded.api.dependencies import WorkbenchDep
from grounded.api.fields import Limit
from grounded.domain.conversations import Conversation, Transcript
from grounded.domain.values import Frozen, Page

router = APIRouter(prefix="/api", tags=["conversations"])


class Ticket(Frozen):
    text: str


@router.post("/tickets")
def read_ticket(file: UploadFile, workbench: WorkbenchDep, _: Viewer) -> Ticket:
    """The subject and body of an `.eml` file, to be sent as a question. Nothing is stored."""
    return Ticket(text=workbench.tickets.read(file.filename or "", file.file.read()))


@router.post("/conversations")
def start_conversation(workbench: WorkbenchDep, caller: Viewer) -> Conversation:
    """Send its id with each question, and a follow-up is read together with the turns before it."""
    return workbench.conversations.start(caller)


@router.get("/conversations")
def list_conversations(
    workbench: WorkbenchDep,
    caller: Viewer,
    q: Annotated[str, Query(max_length=200, description="Words that one question or its reply must all hold.")] = "",
    limit: Limit = 50,
    cursor: str | None = None,
) -> Page[Conversation]:
    """Latest first, without those in which nothing was asked. A viewer sees only their own."""
    return workbench.conversations.search(q, caller, limit, cursor)


@router.get("/conversations/{conversation_id}")
def get_conversation(conversation_id: str, workbench: WorkbenchDep, caller: Viewer) -> Transcript:
    """Each turn has its answer as it was given, whatever has become of the documents since."""
    return workbench.conversations.transcript(conversation_id, caller)


@router.delete("/conversations/{conversation_id}", status_code=204)
def erase_conversation(conversation_id: str, workbench: WorkbenchDep, caller: Operator) -> None:
    """Erases its text from every table. For the operator who started it, or an admin."""
    workbench.conversations.erase(conversation_id, caller)
