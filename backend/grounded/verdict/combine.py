"""Puts the rulings on a message's requests together into one decision."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest

from grounded.core.redaction.masks import mask_private
from grounded.core.values import sha256_of
from grounded.knowledge import Citation, Passage
from grounded.messages import Request
from grounded.verdict.handoff_note import handoff_note
from grounded.verdict.types import Confidence, Decision, Part, Provenance, Reason, Ruling, Verdict


def inconclusive(request: Request, reason: Reason, because: str) -> Ruling:
    confidence = Confidence(label="none", score=0, explanation="Nothing was searched.")
    return Ruling(request=request, verdict=reason.verdict, reason=reason, because=because, confidence=confidence)


def combine(
    question: str, rulings: Sequence[Ruling], kb_sha256: str, confirmations_sha256: str | None = None
) -> Decision:
    citations = _numbered(citation for ruling in rulings for citation in ruling.citations)
    parts = [_part(ruling, citations) for ruling in rulings]
    unanswered = [ruling for ruling in rulings if ruling.verdict is not Verdict.ANSWERED]
    weakest = min(unanswered or rulings, key=_strength)
    reason, because = weakest.reason, weakest.because
    if weakest.verdict is Verdict.REFUSED and citations:
        reason = Reason.PARTLY_COVERED
        because = f"The documents answer {len(rulings) - len(unanswered)} of the {len(rulings)} requests."
    return Decision(
        question=question,
        verdict=weakest.verdict,
        reason=reason,
        because=because,
        citations=tuple(citations.values()),
        closest=_interleaved(ruling.closest for ruling in unanswered),
        conflict=[citation for ruling in rulings for citation in ruling.conflict],
        retrieved=_interleaved(ruling.retrieved for ruling in rulings),
        parts=parts,
        confidence=weakest.confidence,
        checked=weakest.checked,
        escalation_recommended=bool(unanswered),
        handoff=handoff_note(rulings) if unanswered else None,
        provenance=Provenance(
            kb_sha256=kb_sha256,
            # A short secret could be found again by hashing guesses.
            question_sha256=sha256_of(mask_private(question)),
            models={role: name for ruling in rulings for role, name in ruling.models.items()},
            thresholds={name: value for ruling in rulings for name, value in ruling.thresholds.items()},
            signals=[ruling.signals for ruling in rulings],
            confirmations_sha256=confirmations_sha256,
        ),
    )


def _strength(ruling: Ruling) -> tuple[bool, bool, float]:
    """A search that did not run outweighs a destructive request, which outweighs any other doubt."""
    concluded = ruling.verdict is not Verdict.CANNOT_CONCLUDE
    return concluded, ruling.reason is not Reason.DESTRUCTIVE_REQUEST, ruling.confidence.score


def _span(citation: Citation) -> tuple[str, int, int]:
    return citation.document_id, citation.start, citation.end


def _numbered(citations: Iterable[Citation]) -> dict[tuple[str, int, int], Citation]:
    distinct = {_span(citation): citation for citation in citations}
    return {
        span: citation.model_copy(update={"number": number})
        for number, (span, citation) in enumerate(distinct.items(), start=1)
    }


def _part(ruling: Ruling, numbered: dict[tuple[str, int, int], Citation]) -> Part:
    return Part(
        question=ruling.request.text,
        context=ruling.request.context,
        verdict=ruling.verdict,
        reason=ruling.reason,
        because=ruling.because,
        citations=[numbered[_span(citation)].number for citation in ruling.citations],
        confidence=ruling.confidence,
        missing_terms=ruling.missing_terms,
        leads=[lead.chunk_id for lead in ruling.closest],
        confirmed_by=ruling.confirmed_by,
    )


def _interleaved(rankings: Iterable[Sequence[Passage]]) -> list[Passage]:
    """Each request's best passage comes before any request's second."""
    distinct: dict[str, Passage] = {}
    for passage in chain.from_iterable(zip_longest(*rankings)):
        if passage:
            distinct.setdefault(passage.chunk_id, passage)
    return list(distinct.values())
