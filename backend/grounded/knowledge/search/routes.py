"""Searching, with no verdict."""

from fastapi import APIRouter
from pydantic import Field

from grounded.core.values import Frozen
from grounded.knowledge.search.search import Search
from grounded.knowledge.types import MAX_RESULTS, Audience, Check, Passage
from grounded.platform.http.access import Viewer
from grounded.platform.http.dependencies import Provided, QuestionText
from grounded.platform.queue import QuestionQueue

router = APIRouter(prefix="/api", tags=["questions"])


class SearchBody(Frozen):
    query: QuestionText
    top_k: int = Field(default=8, ge=1, le=MAX_RESULTS)
    rerank: bool | None = None


class SearchResults(Frozen):
    results: tuple[Passage, ...]
    checked: tuple[Check, ...]


@router.post("/search")
async def search(
    body: SearchBody, queue: Provided[QuestionQueue], search: Provided[Search], _: Viewer
) -> SearchResults:
    """Ranked passages, with no verdict."""
    found = await queue.run(
        lambda: search.find(body.query, audience=Audience.TEAM, count=body.top_k, rerank=body.rerank)
    )
    return SearchResults(results=found.passages, checked=found.checked)
