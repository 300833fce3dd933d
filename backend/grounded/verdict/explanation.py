"""Says in plain words what a confidence rests on."""

from grounded.knowledge import TURNED_OFF
from grounded.verdict.judge import Assessment
from grounded.verdict.signals import KeyWord, missing_from

NAMED_WORDS = 6
UNCALIBRATED = (
    "This confidence is uncalibrated, because the weights were fitted for other models: "
    "mark a sheet of your own questions and run `grounded eval --calibrate`."
)


def explanation(found: Assessment) -> str:
    if not found.found:
        return "No passage shares a word or a meaning with the request."
    findings = [_strength(found), _reading(found), _lacks(found)]
    findings += [
        f"The {check.name} step did not run. {check.note}"
        for check in found.checked
        if not check.ran and check.note != TURNED_OFF
    ]
    return " ".join(filter(None, [*findings, "" if found.gate.models == found.models else UNCALIBRATED]))


def missing_words(found: Assessment) -> list[KeyWord]:
    return missing_from(found.ranked[0], found.words)[:NAMED_WORDS] if found.found else []


def _strength(found: Assessment) -> str:
    best = found.ranked[0]
    strength = "strong" if best.combined_score >= 0.5 else "fair" if best.combined_score >= 0.3 else "weak"
    if "embedder" not in found.models:
        return f"The best passage is a {strength} match by keywords alone ({best.bm25_score:.2f}); no model is in use."
    return f"The best passage is a {strength} match (meaning {best.vector_score:.2f}, keywords {best.bm25_score:.2f})."


def _reading(found: Assessment) -> str:
    opinion = found.candidates[0].reading.answers if found.candidates else None
    return "" if opinion is None else f"The reader finds {'an' if opinion > 0 else 'no'} answer in it."


def _lacks(found: Assessment) -> str:
    missing = missing_words(found)
    if not missing:
        return "It holds every key word of the request." if found.words else ""
    nowhere = ", ".join(word.text for word in missing if word.is_unknown)
    elsewhere = ", ".join(word.text for word in missing if not word.is_unknown)
    findings = (nowhere and f"No document mentions: {nowhere}.", elsewhere and f"The passage lacks: {elsewhere}.")
    return " ".join(filter(None, findings))
