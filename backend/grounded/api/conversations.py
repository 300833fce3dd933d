"""Conversations, and the tickets that start them."""

from typing import Annotated

from fastapi import APIRouter, Query

from grounded.api.access import Viewer
from grounded.api.dependencies import WorkbenchDep
from grounded.api.fields import Limit
from grounded.domain.conversations import Conversation, Transcript
from grounded.domain.values import Page

router = APIRouter(prefix="/api/conversations", tags=["conversations"])


@router.post("")
def start_conversation(workbench: WorkbenchDep, caller: Viewer) -> Conversation:
    """Send its id with each question, and a follow-up is read together with the turns before it."""
    return workbench.conversations.start(caller)


@router.get("")
def list_conversations(
    workbench: WorkbenchDep,
    caller: Viewer,
    q: Annotated[str, Query(max_length=200, description="Words that one question or its reply must all hold.")] = "",
    limit: Limit = 50,
    cursor: str | None = None,
) -> Page[Conversation]:
    """Latest first, without those in which nothing was asked. A viewer sees only their own."""
    return workbench.conversations.search(q, caller, limit, cursor)


@router.get("/{conversation_id}")
def get_conversation(conversation_id: str, workbench: WorkbenchDep, caller: Viewer) -> Transcript:
    """Each turn has its answer as it was given, whatever has become of the documents since."""
    return workbench.conversations.transcript(conversation_id, caller)


@router.delete("/{conversation_id}", status_code=204)
def erase_conversation(conversation_id: str, workbench: WorkbenchDep, caller: Viewer) -> None:
    """Erases its text from every table. For whoever started it, or an admin."""
    workbench.conversations.erase(conversation_id, caller)
