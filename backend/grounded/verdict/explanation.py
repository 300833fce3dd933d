"""Says in plain words what a confidence rests on."""

from grounded.knowledge import TURNED_OFF
from grounded.verdict.examination import Examination

NAMED_WORDS = 6
CLOSE_ENOUGH = 0.8
"""A passage supports the best one when it scores at least this share of it."""
UNCALIBRATED = (
    "This confidence is uncalibrated, because the weights were fitted for other models: "
    "mark a sheet of your own questions and run `grounded eval --calibrate`."
)


def explanation(examination: Examination) -> str:
    if not examination.passages:
        return "No passage shares a word or a meaning with the request."
    findings = [_strength(examination), _agreement(examination), _support(examination), _lacks(examination)]
    signals = examination.signals
    if signals.get("missing_figure"):
        findings.append("The request asks for a figure, and the passage gives none of that kind.")
    if "reader" in signals:
        findings.append(f"On a second look, the reader finds {'an' if signals['reader'] > 0 else 'no'} answer in it.")
    findings += [
        f"The {check.name} step did not run. {check.note}"
        for check in examination.checked
        if not check.ran and check.note != TURNED_OFF
    ]
    return " ".join(filter(None, findings))


def _strength(examination: Examination) -> str:
    best = examination.passages[0]
    strength = "strong" if best.combined_score >= 0.5 else "fair" if best.combined_score >= 0.3 else "weak"
    if "embedder" not in examination.models:
        return f"The best passage is a {strength} match by keywords alone ({best.bm25_score:.2f}); no model is in use."
    return f"The best passage is a {strength} match (meaning {best.vector_score:.2f}, keywords {best.bm25_score:.2f})."


def _agreement(examination: Examination) -> str:
    if "embedder" not in examination.models:
        return ""
    by_meaning = max(examination.passages, key=lambda passage: passage.vector_score)
    by_keywords = max(examination.passages, key=lambda passage: passage.bm25_score)
    if not by_keywords.bm25_score:
        return "Only the search by meaning found anything."
    if by_meaning.document_id == by_keywords.document_id:
        return "Both searches point to the same document."
    return "The two searches point to different documents."


def _support(examination: Examination) -> str:
    best, *others = examination.same_document
    count = sum(other.combined_score >= CLOSE_ENOUGH * best.combined_score for other in others)
    if count > 1:
        return f"{count} more passages of its document match nearly as well."
    return f"{'One more' if count else 'No other'} passage of its document matches nearly as well."


def _lacks(examination: Examination) -> str:
    missing = examination.missing_words[:NAMED_WORDS]
    if not missing:
        return "It holds every key word of the request." if examination.words else ""
    unheard_of = {word.text for word in examination.words if word.scarcity == 1}
    nowhere = ", ".join(word for word in missing if word in unheard_of)
    elsewhere = ", ".join(word for word in missing if word not in unheard_of)
    findings = (nowhere and f"No document mentions: {nowhere}.", elsewhere and f"The passage lacks: {elsewhere}.")
    return " ".join(filter(None, findings))
