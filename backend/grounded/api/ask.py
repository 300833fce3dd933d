"""Questions and searches."""

import logging
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field
from sse_starlette import EventSourceResponse, ServerSentEvent

from grounded.api.access import Viewer
from grounded.api.dependencies import WorkbenchDep
from grounded.api.errors import INTERNAL_ERROR, ErrorReply, Problem
from grounded.domain.answers import Answer, Event, Meta, Token
from grounded.domain.evidence import MAX_RESULTS, Audience, Check, Passage
from grounded.domain.values import Frozen
from grounded.domain.verdicts import MAX_QUESTION_CHARACTERS, Question, Strictness

MAX_CORRECTED_REQUESTS = 20
# A client that stops reading would otherwise keep the model's connection for ever.
SEND_TIMEOUT_SECONDS = 30
EVENT_NAMES = {Meta: "meta", Token: "token", Answer: "done"}

QuestionText = Annotated[str, Field(min_length=1, max_length=MAX_QUESTION_CHARACTERS)]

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


class SearchBody(Frozen):
    query: QuestionText
    top_k: int = Field(default=8, ge=1, le=MAX_RESULTS)
    rerank: bool | None = None


class SearchResults(Frozen):
    results: tuple[Passage, ...]
    checked: tuple[Check, ...]


@router.post("/search")
async def search(body: SearchBody, workbench: WorkbenchDep, _: Viewer) -> SearchResults:
    """Ranked passages, with no verdict."""
    found = await workbench.queue.run(
        lambda: workbench.search.find(body.query, audience=Audience.TEAM, count=body.top_k, rerank=body.rerank)
    )
    return SearchResults(results=found.passages, checked=found.checked)


@router.post("/ask")
async def ask(body: AskBody, workbench: WorkbenchDep, caller: Viewer) -> Answer:
    """All three verdicts come as 200."""
    return await workbench.ask.answer(body.to_question(), caller)


async def open_events(
    body: AskBody, workbench: WorkbenchDep, caller: Viewer
) -> AsyncIterator[AsyncGenerator[Event, None]]:
    """A dependency, so that the stream is closed however the response ends."""
    async with aclosing(workbench.ask.stream(body.to_question(), caller)) as events:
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


def _encoded(event: Event) -> ServerSentEvent:
    return ServerSentEvent(event.model_dump_json(), event=EVENT_NAMES[type(event)])
