"""Conversations, and the replies that were copied from them."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from grounded.core.values import Frozen, Page
from grounded.desk.conversations.conversations import Conversations
from grounded.desk.conversations.types import Conversation, Transcript
from grounded.platform.http.access import Operator, Viewer
from grounded.platform.http.dependencies import Limit, Provided
from grounded.replies import MAX_REPLY_CHARACTERS

router = APIRouter(prefix="/api", tags=["conversations"])


@router.post("/conversations")
def start_conversation(conversations: Provided[Conversations], caller: Viewer) -> Conversation:
    """Send its id with each question, and a follow-up is read together with the turns before it."""
    return conversations.start(caller)


@router.get("/conversations")
def list_conversations(
    conversations: Provided[Conversations],
    caller: Viewer,
    q: Annotated[str, Query(max_length=200, description="Words that one question or its reply must all hold.")] = "",
    limit: Limit = 50,
    cursor: str | None = None,
) -> Page[Conversation]:
    """Latest first, without those in which nothing was asked. A viewer sees only their own."""
    return conversations.search(q, caller, limit, cursor)


@router.get("/conversations/{conversation_id}")
def get_conversation(conversation_id: str, conversations: Provided[Conversations], caller: Viewer) -> Transcript:
    """Each turn has its answer as it was given. Only its draft and its proposals are brought up to date."""
    return conversations.transcript(conversation_id, caller)


@router.delete("/conversations/{conversation_id}", status_code=204)
def erase_conversation(conversation_id: str, conversations: Provided[Conversations], caller: Operator) -> None:
    """Erases its text from every table. For the operator who started it, or an admin."""
    conversations.erase(conversation_id, caller)


class CopiedReply(Frozen):
    text: str = Field(max_length=MAX_REPLY_CHARACTERS)
    edited: bool
    """Whether the operator changed the draft."""


@router.put("/turns/{turn_id}/reply", status_code=204)
def keep_reply(turn_id: str, reply: CopiedReply, conversations: Provided[Conversations], caller: Viewer) -> None:
    """Records that the reply was copied. A turn counts once, by its last copy."""
    conversations.keep_reply(turn_id, reply.text, caller, edited=reply.edited)
