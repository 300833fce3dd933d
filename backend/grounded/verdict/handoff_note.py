"""The note that goes to a person with whatever was not answered."""

from collections.abc import Iterator, Sequence

from grounded.core.excerpts import excerpt
from grounded.core.markdown.markup import plain_text
from grounded.knowledge import Citation, Passage
from grounded.verdict.quoting import readable
from grounded.verdict.types import Reason, Ruling, Verdict

LONGEST_TEXT = 600

_FIND_OUT = "Get the answer from whoever owns the subject, reply, and save the reply as an answer."
_READ_LEADS = "Read the closest passages, as one may answer it in other words. If none does, ask the subject's owner."
_NEXT_STEPS = {
    Reason.LOW_CONFIDENCE: _READ_LEADS,
    Reason.PARTLY_COVERED: _READ_LEADS,
    Reason.UNKNOWN_IDENTIFIER: "Check the exact code, name or version with the customer, then ask whoever owns it.",
    Reason.CONFLICTING_SOURCES: "Find out which source is right, reply with that, and have the other corrected.",
    Reason.DESTRUCTIVE_REQUEST: "Check who is asking and that they may, then follow the documented procedure.",
    Reason.UNSUPPORTED_LANGUAGE: "Translate the request and ask again, or pass it to someone who reads the language.",
    Reason.EMPTY_KNOWLEDGE_BASE: "Load the team's documents, then ask again.",
    Reason.SEARCH_FAILED: "Ask again once the search works. The documents may well hold the answer.",
}


def handoff_note(rulings: Sequence[Ruling]) -> str:
    """What is left to do comes first, then what is already verified."""
    open_first = sorted(rulings, key=lambda ruling: ruling.verdict is Verdict.ANSWERED)
    return "\n\n".join("\n".join(_lines(ruling)) for ruling in open_first)


def _lines(ruling: Ruling) -> Iterator[str]:
    yield f"Request: {excerpt(ruling.request.text, LONGEST_TEXT)}"
    if ruling.verdict is Verdict.ANSWERED:
        yield from (f"Verified: {_quoted(citation)}" for citation in ruling.citations)
        return
    if ruling.request.context:
        yield f"Context: {excerpt(ruling.request.context, LONGEST_TEXT)}"
    yield f"Verified: nothing. {ruling.because}"
    for citation in ruling.conflict:
        yield f"Source of {citation.updated_at:%Y-%m-%d}: {_quoted(citation)}"
    yield f"Searched: {_searched(ruling)}"
    if not ruling.conflict:
        yield from (f"Closest: {_place(lead)}" for lead in ruling.closest)
    yield f"Next step: {_NEXT_STEPS.get(ruling.reason, _FIND_OUT)}"


def _searched(ruling: Ruling) -> str:
    steps = [check for check in ruling.checked if check.ran]
    if not steps:
        return "nothing."
    missing = f" The best one lacks: {', '.join(ruling.missing_terms)}." if ruling.missing_terms else ""
    passages = max(step.looked_in for step in steps)
    return f"{passages:,} passages, by {', '.join(step.name for step in steps)}.{missing}"


def _quoted(citation: Citation) -> str:
    return f"“{excerpt(plain_text(readable(citation), keep_links=False), LONGEST_TEXT)}” ({_place(citation)})"


def _place(source: Citation | Passage) -> str:
    return ", ".join(filter(None, [source.filename, source.heading, "internal" if source.internal else ""]))
