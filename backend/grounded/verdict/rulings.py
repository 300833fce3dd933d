"""Each way in which a request can end, with the words that tell a person why."""

from collections.abc import Iterable, Sequence
from typing import Any

from grounded.knowledge import Check, Citation, Passage, StoredChunk
from grounded.messages import Request, is_english
from grounded.verdict.conflicts import Comparison
from grounded.verdict.explanation import explanation, missing_words
from grounded.verdict.judge import DIGITS, FAINT, Assessment, names_codes
from grounded.verdict.quotes import quotes, was_tried
from grounded.verdict.signals import asked_in
from grounded.verdict.types import Confidence, Precedent, Reason, Ruling, Strictness

RETRIEVED = 8
LEADS = 3
LIKELY = 0.4
"""From here on, a refusal's first lead is offered as a likely answer."""
UNCLEAR_FIGURE = "A figure in the scan that answers this is too unclear to read. Look at its page."


def grounds_by_rule(found: Assessment) -> tuple[Reason, str] | None:
    """What refuses a request however high its score."""
    request = found.request
    if request.kind == "order":
        procedure = " The closest documented procedure is shown." if found.found else ""
        return Reason.DESTRUCTIVE_REQUEST, f"This asks for something destructive, which needs a person.{procedure}"
    if not is_english(asked_in(request)):
        return Reason.UNSUPPORTED_LANGUAGE, "This is not in English, the one language in which verdicts are given."
    if request.kind == "instruction":
        return Reason.NO_MATCH, "This dictates an answer, and asks nothing that the documents could settle."
    if request.codes and not any(names_codes(passage.searched_text, request) for passage in found.found):
        names = " together with ".join(request.codes[:LEADS])
        return Reason.UNKNOWN_IDENTIFIER, f"No passage on this subject mentions {names}."
    if not found.words and not request.context:
        return Reason.NO_MATCH, "This does not say what it is about."
    if request.tried and found.probability >= LIKELY and was_tried(found.candidates[0], request):
        return Reason.NO_MATCH, f"The customer has already tried what “{found.candidates[0].passage.title}” says."
    if found.probability >= LIKELY and request.is_guess:
        return Reason.LOW_CONFIDENCE, "It is not clear that this asks anything."
    return None


def grounds_by_score(found: Assessment, strictness: Strictness) -> tuple[Reason, str] | None:
    if found.probability >= found.gate.thresholds[strictness]:
        return None
    if found.probability < FAINT:
        return Reason.NO_MATCH, "Nothing in the documents answers this."
    title = found.candidates[0].passage.title
    return Reason.LOW_CONFIDENCE, f"“{title}” comes closest, but it is not certain enough that it answers this."


def answered(found: Assessment, strictness: Strictness, citations: Sequence[Citation], compared: Comparison) -> Ruling:
    because, confidence = f"“{citations[0].title}” answers this.", _confidence(found, "high", found.probability)
    return _ruling(found, strictness, Reason.GROUNDED, because, confidence, compared, citations=citations)


def refused(found: Assessment, strictness: Strictness, reason: Reason, because: str) -> Ruling:
    """An order is never answered, but the steps that it asks for are still offered."""
    is_likely = reason in (Reason.LOW_CONFIDENCE, Reason.DESTRUCTIVE_REQUEST) and found.probability >= LIKELY
    likely = quotes(found.candidates[:1], LIKELY, found.request.codes) if is_likely else []
    by_score = found.request.kind == "question" and found.probability < found.gate.thresholds[strictness]
    label = "medium" if is_likely and by_score else "low"
    return _ruling(
        found,
        strictness,
        reason,
        because,
        _confidence(found, label, found.probability if by_score else 0.0),
        closest=_leads_among(found.ranked),
        likely=() if any(quote.is_unclear for quote in likely) else likely,
        missing_terms=[word.text for word in missing_words(found)],
    )


def conflicting(found: Assessment, strictness: Strictness, compared: Comparison) -> Ruling:
    one, other = compared.conflict
    because = f"{one.filename} and {other.filename} both answer this, and they disagree."
    confidence = Confidence(label="low", score=0, explanation=because, calibrated=False)
    passages = {passage.chunk_id: passage for passage in found.found}
    sides = {"conflict": compared.conflict, "closest": [passages[one.chunk_id], passages[other.chunk_id]]}
    return _ruling(found, strictness, Reason.CONFLICTING_SOURCES, because, confidence, compared, **sides)


def confirmed(
    found: Assessment, strictness: Strictness, precedent: Precedent, chunk: StoredChunk, among: int
) -> Ruling:
    because = f"{precedent.confirmed_by} confirmed this passage as the answer to this question."
    confidence = Confidence(label="high", score=1, explanation=because, calibrated=False)
    compared = Comparison(Check(name="confirmations", ran=True, looked_in=among, hits=1))
    grounds = {"citations": [chunk.cite()], "confirmed_by": precedent.confirmed_by}
    return _ruling(found, strictness, Reason.CONFIRMED, because, confidence, compared, **grounds)


def nothing_asked(request: Request) -> Ruling:
    confidence = Confidence(label="none", score=0, explanation="No sentence of the message is a request.")
    read = Check(name="requests", ran=True, looked_in=1, hits=0)
    because, reason = "This asks nothing, so it needs no answer.", Reason.NOTHING_ASKED
    return Ruling(
        request=request, verdict=reason.verdict, reason=reason, because=because, confidence=confidence, checked=[read]
    )


def inconclusive(request: Request, reason: Reason, because: str) -> Ruling:
    confidence = Confidence(label="none", score=0, explanation="Nothing was searched.")
    return Ruling(request=request, verdict=reason.verdict, reason=reason, because=because, confidence=confidence)


def _ruling(
    found: Assessment,
    strictness: Strictness,
    reason: Reason,
    because: str,
    confidence: Confidence,
    compared: Comparison | None = None,
    **grounds: Any,
) -> Ruling:
    signals = found.candidates[0].signals if found.candidates else {}
    leads = grounds.get("closest", ())
    return Ruling(
        request=found.request,
        verdict=reason.verdict,
        reason=reason,
        because=because,
        confidence=confidence,
        retrieved=[passage for passage in found.found if passage.final_rank <= RETRIEVED or passage in leads],
        checked=(*found.checked, compared.check) if compared else found.checked,
        signals={name: round(value, DIGITS) for name, value in signals.items()},
        thresholds=found.gate.provenance(strictness),
        models={"embedder": "none", **found.models, **(compared.models if compared else {})},
        **grounds,
    )


def _confidence(found: Assessment, label: str, score: float) -> Confidence:
    calibrated = found.gate.models == found.models
    return Confidence(label=label, score=score, explanation=explanation(found), calibrated=calibrated)


def _leads_among(passages: Iterable[Passage]) -> list[Passage]:
    best_of_each: dict[str, Passage] = {}
    for passage in passages:
        best_of_each.setdefault(passage.document_id, passage)
    return list(best_of_each.values())[:LEADS]
