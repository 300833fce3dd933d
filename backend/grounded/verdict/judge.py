"""Rules on one request."""

from dataclasses import replace

from grounded.core.errors import UnavailableError
from grounded.knowledge import Audience, Check, Index, Search
from grounded.messages import Request
from grounded.platform.models.types import Embedder, PairClassifier
from grounded.verdict.examination import Examination, leads_among
from grounded.verdict.examiner import Examiner, read
from grounded.verdict.explanation import NAMED_WORDS, UNCALIBRATED, explanation
from grounded.verdict.gate import Gate, Gates
from grounded.verdict.types import Confidence, Reason, Ruling, Strictness

RETRIEVED = 8
DIGITS = 4
LIKELY = 0.3
"""From here on, a refusal's first lead is worth checking."""
FAINT = 0.05


class Judge:
    def __init__(
        self,
        index: Index,
        search: Search,
        embedder: Embedder | None,
        reranker: PairClassifier | None,
        reader: PairClassifier | None,
        *,
        strictness: Strictness = "balanced",
        calibration: str | None = None,
    ) -> None:
        self.examiner = Examiner(index, search, embedder, reranker)
        self.gates = Gates(calibration)
        self._reader = reader if embedder else None
        self._strictness = strictness

    def rule(
        self,
        request: Request,
        *,
        audience: Audience,
        rerank: bool | None = None,
        strictness: Strictness | None = None,
        first: str | None = None,
    ) -> Ruling:
        """`first` is the id of a chunk to judge in place of the best one, if the search finds it."""
        examination = self._second_look(self.examiner.examine(request, audience, rerank, first))
        gate = self.gates.for_models(examination.models)
        strictness = strictness or self._strictness
        score = 0.0 if examination.bar else round(gate.probability(examination.signals), DIGITS)
        citations = self.examiner.quote(examination) if score >= gate.thresholds[strictness] else []
        reason, because = _grounds(examination, score, answered=bool(citations))
        leads = [] if citations else leads_among(examination.passages)
        return Ruling(
            request=request,
            verdict=reason.verdict,
            reason=reason,
            because=because,
            citations=citations,
            closest=leads,
            retrieved=[shown for shown in examination.passages if shown.final_rank <= RETRIEVED or shown in leads],
            confidence=_confidence(examination, gate, score, reason),
            checked=examination.checked,
            missing_terms=examination.missing_words[:NAMED_WORDS],
            signals={name: round(value, DIGITS) for name, value in examination.signals.items()},
            thresholds=gate.provenance(strictness),
            models=examination.models or {"embedder": "none"},
        )

    def _second_look(self, examination: Examination) -> Examination:
        """Asks the reader when the first look is unsure. If it cannot load, the gate that needs none decides."""
        if self._reader is None:
            return examination
        models = examination.models_with(self._reader)
        if examination.bar or not self.gates.for_models(models).needs_reader(examination.signals):
            return replace(examination, models=models)
        try:
            opinion = read(self._reader, examination)
        except UnavailableError as error:
            check = Check(name="reader", ran=False, looked_in=0, hits=0, note=str(error))
            return replace(examination, checked=(*examination.checked, check))
        check = Check(name="reader", ran=True, looked_in=1, hits=int(opinion > 0))
        signals = examination.signals | {"reader": opinion}
        return replace(examination, models=models, signals=signals, checked=(*examination.checked, check))


def _grounds(examination: Examination, score: float, *, answered: bool) -> tuple[Reason, str]:
    if examination.bar:
        return examination.bar.reason, examination.bar.because
    title = examination.passages[0].title
    if answered:
        return Reason.GROUNDED, f"“{title}” answers this."
    if score < FAINT:
        return Reason.NO_MATCH, "Nothing in the documents answers this."
    return Reason.LOW_CONFIDENCE, f"“{title}” comes closest, but it is not certain enough that it answers this."


def _confidence(examination: Examination, gate: Gate, score: float, reason: Reason) -> Confidence:
    calibrated = gate.models == examination.models
    return Confidence(
        label="high" if reason is Reason.GROUNDED else "medium" if score >= LIKELY else "low",
        score=score,
        explanation=explanation(examination) + ("" if calibrated else f" {UNCALIBRATED}"),
        calibrated=calibrated,
    )
