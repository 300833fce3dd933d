"""Whether a request is one that an operator has confirmed, and its ruling if so."""

from collections.abc import Sequence

from grounded.domain.confirmations import Precedent
from grounded.domain.evidence import Check, StoredChunk
from grounded.domain.values import sha256_of
from grounded.domain.verdicts import Confidence, Reason, Ruling, Verdict
from grounded.text.terms import terms


def precedents_sha256(precedents: Sequence[Precedent]) -> str | None:
    return sha256_of(*(field for precedent in precedents for field in precedent)) if precedents else None


def answering(request: str, precedents: Sequence[Precedent]) -> Precedent | None:
    return next((precedent for precedent in precedents if terms(precedent.question) == terms(request)), None)


def confirmed(ruling: Ruling, precedent: Precedent, chunk: StoredChunk, compared: int) -> Ruling:
    because = f"{precedent.confirmed_by} confirmed this passage as the answer to this question."
    return ruling.changed(
        verdict=Verdict.ANSWERED,
        reason=Reason.CONFIRMED,
        because=because,
        citations=[chunk.cite()],
        closest=(),
        conflict=(),
        rivals=(),
        missing_terms=(),
        confirmed_by=precedent.confirmed_by,
        confidence=Confidence(label="high", score=1, explanation=because, calibrated=False),
        checked=(*ruling.checked, Check(name="confirmations", ran=True, looked_in=compared, hits=1)),
    )
