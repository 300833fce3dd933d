"""Decisions made to order, and what a writer makes of them."""

import asyncio
from datetime import UTC, datetime
from functools import cache

from grounded.app.settings import Settings
from grounded.knowledge.types import Citation
from grounded.platform.models.classifier import LocalPairClassifier
from grounded.replies.claims.checker import ClaimChecker
from grounded.verdict.types import Decision, Part, Verdict


@cache
def real_checker():
    settings = Settings(_env_file=None)
    return ClaimChecker(LocalPairClassifier(settings.entailment_model, settings.cache_dir))


def citation(quote, number=1, **fields):
    defaults = {"chunk_id": f"c{number}", "document_id": f"d{number}", "filename": "faq.md", "title": "Help"}
    place = {"heading": "Help", "start": 0, "end": len(quote), "line": 1, "updated_at": datetime.now(UTC)}
    return Citation(quote=quote, number=number, **defaults | place | fields)


def decision(quotes_by_question):
    """Only what a writer reads. A question with no quotes is refused."""
    citations, parts = [], []
    for question, quotes in quotes_by_question.items():
        own = [citation(quote, number) for number, quote in enumerate(quotes, start=len(citations) + 1)]
        verdict = Verdict.ANSWERED if own else Verdict.REFUSED
        parts.append(Part.model_construct(question=question, verdict=verdict, citations=[c.number for c in own]))
        citations += own
    return Decision.model_construct(citations=citations, parts=parts)


def worded(writer, quotes_by_question, quote_only=False):
    """The text and the `Wording`."""

    async def collect():
        return [piece async for piece in writer.word(decision(quotes_by_question), quote_only=quote_only)]

    *tokens, wording = asyncio.run(collect())
    return "".join(token.text for token in tokens), wording
