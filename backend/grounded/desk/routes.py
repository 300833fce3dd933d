"""Asking a question."""

import logging
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field
from sse_starlette import EventSourceResponse, ServerSentEvent

from grounded.core.values import Frozen, Page
from grounded.desk.ask import Ask
from grounded.desk.team import Team
from grounded.desk.types import Answer, Event, Meta
from grounded.platform.http.access import Operator, Viewer
from grounded.platform.http.dependencies import Provided, QuestionText
from grounded.platform.http.errors import INTERNAL_ERROR, ErrorReply, Problem
from grounded.replies import Token
from grounded.verdict import Question, Strictness

MAX_CORRECTED_REQUESTS = 20
# A client that stops reading would otherwise keep the model's connection for ever.
SEND_TIMEOUT_SECONDS = 30
EVENT_NAMES = {Meta: "meta", Token: "token", Answer: "done"}

logger = logging.getLogger(__name__)
router = APIRouter(prefix="/api", tags=["questions"])


class AskBody(Frozen):
    question: QuestionText
    requests: tuple[str, ...] = Field(default=(), max_length=MAX_CORRECTED_REQUESTS)
    """What the message asks, when the operator has corrected it."""
    conversation_id: str | None = None
    rerank: bool | None = None
    strictness: Strictness | None = None
    quote_only: bool = False
    """Skips Ollama."""

    def to_question(self) -> Question:
        return Question(text=self.question, **self.model_dump(exclude={"question"}))


@router.post("/ask")
async def ask(body: AskBody, ask: Provided[Ask], caller: Viewer) -> Answer:
    """All three verdicts come as 200."""
    return await ask.answer(body.to_question(), caller)


async def open_events(body: AskBody, ask: Provided[Ask], caller: Viewer) -> AsyncIterator[AsyncGenerator[Event, None]]:
    """A dependency, so that the stream is closed however the response ends."""
    async with aclosing(ask.stream(body.to_question(), caller)) as events:
        yield events


@router.post(
    "/chat",
    response_class=EventSourceResponse,
    status_code=200,
    responses={
        200: {
            "model": Meta | Token | Answer | ErrorReply,
            "content": {"text/event-stream": {}},
            "description": "A stream of events. The JSON schema is that of each event's data.",
        }
    },
)
async def chat(events: Annotated[AsyncGenerator[Event, None], Depends(open_events)]) -> EventSourceResponse:
    """Server-sent events: `meta`, then `token`s, then exactly one of `done` (the Answer) or `error`."""
    # Awaited before the 200 goes out, so that bad input still gets its own status.
    meta = await anext(events)

    async def send() -> AsyncIterator[ServerSentEvent]:
        yield _encoded(meta)
        try:
            async for event in events:
                yield _encoded(event)
        except Exception:
            logger.exception("The answer's stream broke")
            reply = ErrorReply(error=Problem(code="internal_error", message=INTERNAL_ERROR))
            yield ServerSentEvent(reply.model_dump_json(), event="error")

    return EventSourceResponse(send(), send_timeout=SEND_TIMEOUT_SECONDS)


@router.get("/assignees")
def list_assignees(team: Provided[Team], _: Operator) -> Page[str]:
    """Those to whom a ticket or a hand-off can be given."""
    return Page[str](items=team.assignees())


def _encoded(event: Event) -> ServerSentEvent:
    return ServerSentEvent(event.model_dump_json(), event=EVENT_NAMES[type(event)])
