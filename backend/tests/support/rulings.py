"""Rulings built by hand, for the stages that come after the gate."""

from datetime import UTC, datetime

from grounded.knowledge.types import Check, Passage
from grounded.messages.types import Request
from grounded.verdict.types import Confidence, Reason, Ruling

SEARCHED = (Check(name="keywords", ran=True, looked_in=40, hits=3),)


def passage(text, heading="Help", filename="help.md", **fields):
    place = {"chunk_id": f"{filename}:{text}", "document_id": filename, "filename": filename, "title": heading}
    scores = {"vector_score": 0.7, "bm25_score": 0.5, "combined_score": 0.61, "final_rank": 1}
    span = {"text": text, "heading": heading, "start": 0, "end": len(text), "line": 1}
    return Passage(**place | scores | span | {"updated_at": datetime(2026, 3, 1, tzinfo=UTC)} | fields)


def answered(request, best, *others):
    confidence = Confidence(label="high", score=0.9, explanation="It matches.")
    return _ruling(request, Reason.GROUNDED, confidence, citations=[best.cite()], retrieved=[best, *others])


def refused(request, *leads, reason=Reason.LOW_CONFIDENCE, label="low", **fields):
    confidence = Confidence(label=label, score=0.2, explanation="It does not match.")
    return _ruling(request, reason, confidence, closest=leads, retrieved=leads, **fields)


def _ruling(request, reason, confidence, **fields):
    return Ruling(
        request=request if isinstance(request, Request) else Request(text=request),
        verdict=reason.verdict,
        reason=reason,
        because=confidence.explanation,
        confidence=confidence,
        checked=SEARCHED,
        **fields,
    )
