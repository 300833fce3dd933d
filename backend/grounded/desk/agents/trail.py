"""The details behind a refusal: which lines touched the question, and what it failed on."""

from collections.abc import Set

from grounded.core.english.terms import terms
from grounded.desk.agents.types import SearchedDocument
from grounded.knowledge import DocumentWithText
from grounded.verdict import Part, Reason


def touched(document: DocumentWithText, question_terms: Set[str]) -> SearchedDocument:
    lines = [line for line in document.text.splitlines() if line.strip()]
    matching = sum(not question_terms.isdisjoint(terms(line)) for line in lines)
    return SearchedDocument(filename=document.filename, title=document.title, lines=len(lines), matching_lines=matching)


def failure(part: Part, threshold: float | None) -> str:
    findings = [part.because]
    if part.missing_terms:
        findings.append(f"The closest passage lacks: {', '.join(part.missing_terms)}.")
    if threshold is not None and part.reason in (Reason.LOW_CONFIDENCE, Reason.NO_MATCH):
        findings.append(f"Its confidence is {part.confidence.score:.2f}, and the threshold is {threshold:.2f}.")
    return " ".join(findings)
