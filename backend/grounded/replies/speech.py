"""A decision as one sentence that a voice assistant reads aloud."""

import re
from collections.abc import Sequence

from grounded.core.english.terms import FUNCTION_WORDS
from grounded.core.markdown.markup import plain_text
from grounded.core.markdown.sentences import sentence_spans
from grounded.knowledge import Citation
from grounded.verdict import Decision, Reason, Verdict, readable

# A listener cannot keep more names than this in mind.
MOST_TITLES_NAMED = 4

_EXTENSION = re.compile(r"\.(md|mdx|markdown|txt|pdf|docx|html?|eml|csv|tsv|xlsx)\b", re.IGNORECASE)
_LIST_MARKER = re.compile(r"^\s*(?:-|\d+\.) ", re.MULTILINE)
_UNSPEAKABLE = re.compile(r"[\s_*`|<>\[\]{}]+")
_SENTENCE_END = re.compile(r"(?<![.!?])[.!?]+\s+")
_REFUSALS = {
    Reason.DESTRUCTIVE_REQUEST: "I can't do that, because it cannot be undone and needs a person",
    Reason.CONFLICTING_SOURCES: "I searched {searched}, and they disagree about that, so a person needs to check",
    Reason.UNSUPPORTED_LANGUAGE: "I searched {searched}, but I can't judge a question in that language",
}


def spoken(decision: Decision, document_count: int = 0, titles: Sequence[str] = ()) -> str:
    """A refusal names the documents searched: by their titles when they are few, and otherwise by their count."""
    if decision.verdict is Verdict.CANNOT_CONCLUDE:
        cause = "no documents are loaded" if decision.reason is Reason.EMPTY_KNOWLEDGE_BASE else "the search failed"
        return f"I couldn't run the check, because {cause}, so I don't know either way."
    if decision.reason is Reason.NOTHING_ASKED:
        return "I heard no question in that, so there was nothing to look up."
    clauses = [_told(decision.citations)] if decision.citations else []
    if decision.verdict is Verdict.REFUSED:
        searched = _searched(document_count, titles)
        clauses.append(_REFUSALS.get(decision.reason, _not_found(decision)).replace("{searched}", searched))
    sentence = "; but ".join(clauses)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _told(citations: Sequence[Citation]) -> str:
    said: dict[str, list[str]] = {}
    for citation in citations:
        said.setdefault(_name(citation.title), []).extend(_clauses(readable(citation)))
    told = "; and ".join(f"according to {title}, {'; '.join(clauses)}" for title, clauses in said.items())
    return told.replace(":;", ":").rstrip(":")


def _not_found(decision: Decision) -> str:
    asked = (_speakable(part.question) for part in decision.parts if part.verdict is Verdict.REFUSED)
    return f"I searched {{searched}} and found no answer to {' or '.join(f'“{request}”' for request in asked)}"


def _searched(count: int, titles: Sequence[str]) -> str:
    if not 0 < len(titles) == count <= MOST_TITLES_NAMED:
        return f"{count:,} documents"
    *first, last = map(_name, titles)
    return f"{', '.join(first)} and {last}" if first else last


def _clauses(markdown: str) -> list[str]:
    sentences = (plain_text(markdown[start:end], keep_links=False) for start, end in sentence_spans(markdown))
    lines = (line for sentence in sentences for line in _LIST_MARKER.sub("", sentence).splitlines())
    return [_mid_sentence(clause) for clause in map(_speakable, lines) if clause]


def _mid_sentence(clause: str) -> str:
    """Only a word that cannot be a name loses its capital."""
    first = clause.split()[0]
    return (
        clause[0].lower() + clause[1:]
        if first != "I" and first.istitle() and first.lower() in FUNCTION_WORDS
        else clause
    )


def _name(title: str) -> str:
    return _speakable(_EXTENSION.sub("", title))


def _speakable(text: str) -> str:
    return _SENTENCE_END.sub(" ", _UNSPEAKABLE.sub(" ", text).strip()).lstrip("# ").rstrip(".!?; ")
