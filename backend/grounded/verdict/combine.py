"""Puts the rulings on a message's requests together into one decision."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from grounded.core.redaction.masks import mask_private
from grounded.core.values import sha256_of
from grounded.knowledge import Citation, Passage
from grounded.messages import Message
from grounded.verdict.handoff_note import handoff_note
from grounded.verdict.types import Decision, Part, Provenance, Question, Reason, Ruling, Verdict


@dataclass(frozen=True)
class Inputs:
    question: Question
    earlier: Sequence[str] = ()
    kb_sha256: str = ""
    confirmations_sha256: str | None = None


def combine(message: Message, rulings: Sequence[Ruling], inputs: Inputs) -> Decision:
    citations = _numbered(citation for ruling in rulings for citation in ruling.citations)
    parts = [_part(ruling, citations) for ruling in rulings]
    unanswered = [ruling for ruling in rulings if ruling.verdict is not Verdict.ANSWERED]
    weakest = min(unanswered or rulings, key=_strength)
    reason, because = weakest.reason, weakest.because
    if weakest.verdict is Verdict.REFUSED and citations:
        reason = Reason.PARTLY_COVERED
        because = f"The documents answer {len(rulings) - len(unanswered)} of the {len(rulings)} requests."
    needs_a_person = bool(unanswered) and reason is not Reason.NOTHING_ASKED
    return Decision(
        question=inputs.question.text,
        masked_question=None if message.text == inputs.question.text else message.text,
        sentences=message.sentences,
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
        escalation_recommended=needs_a_person,
        handoff=handoff_note(rulings) if needs_a_person else None,
        provenance=Provenance(
            kb_sha256=inputs.kb_sha256,
            question_sha256=_digest([inputs.question.text]),
            earlier_sha256=_digest(inputs.earlier) or None,
            corrections_sha256=_digest(inputs.question.requests) or None,
            confirmations_sha256=inputs.confirmations_sha256,
            audience=inputs.question.audience,
            models={"messages": message.read_by}
            | {role: name for each in rulings for role, name in each.models.items()},
            thresholds={name: value for ruling in rulings for name, value in ruling.thresholds.items()},
            signals=[ruling.signals for ruling in rulings],
        ),
    )


def _digest(texts: Sequence[str]) -> str:
    """Masked first, since a short secret could be found again by hashing guesses."""
    return sha256_of(*map(mask_private, texts)) if texts else ""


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
        leans=ruling.request.leans,
        verdict=ruling.verdict,
        reason=ruling.reason,
        because=ruling.because,
        citations=[numbered[_span(citation)].number for citation in ruling.citations],
        confidence=ruling.confidence,
        missing_terms=ruling.missing_terms,
        leads=[lead.chunk_id for lead in ruling.closest],
        likely=ruling.likely,
        confirmed_by=ruling.confirmed_by,
    )


def _interleaved(rankings: Iterable[Sequence[Passage]]) -> list[Passage]:
    """Each request's best passage comes before any request's second."""
    distinct: dict[str, Passage] = {}
    for passage in chain.from_iterable(zip_longest(*rankings)):
        if passage:
            distinct.setdefault(passage.chunk_id, passage)
    return list(distinct.values())
