"""What became of one case."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Self

from grounded.core.redaction.masks import mask_private
from grounded.core.values import Frozen
from grounded.evaluation.cases import Case, Expectation
from grounded.knowledge import Citation, Passage
from grounded.verdict import Decision, Part, Reason, Verdict

# Any other reason is a rule, which no threshold changes.
DECIDED_BY_CONFIDENCE = (Reason.GROUNDED, Reason.LOW_CONFIDENCE, Reason.NO_MATCH)


class Grade(StrEnum):
    RESOLVED = "resolved"
    LED = "led"
    MISSED = "missed"
    WRONG_SOURCE = "wrong source"
    REFUSED = "refused"
    SPLIT = "split"
    NOT_SPLIT = "not split"
    FALSE_ANSWER = "false answer"


class Result(Frozen):
    id: str
    bucket: str
    question: str
    expect: Expectation
    outcome: Grade
    reason: Reason
    right_reason: bool | None
    """None when the case names no reason."""
    source: str | None
    """The document of the first citation or, with none, of the first lead."""
    right_source: bool
    quotes_hold_answer: bool | None
    """None unless the case was resolved and names a phrase."""
    confidence: float | None
    """The threshold at which the outcome turns; None when a rule decided it."""
    handed_off: bool

    @classmethod
    def of(cls, case: Case, decision: Decision) -> Self:
        assert case.expect
        outcome = _outcome(case, decision)
        source = first_source(decision)
        quotes = (citation.quote for citation in decision.citations)
        checks_quotes = outcome is Grade.RESOLVED and case.must_quote
        return cls(
            id=case.id,
            bucket=case.bucket,
            question=mask_private(case.question),
            expect=case.expect,
            outcome=outcome,
            reason=decision.reason,
            right_reason=decision.reason is case.reason if case.reason else None,
            source=source,
            right_source=case.expect != "refuse" and source is not None and _from_the_right_section(case, decision),
            quotes_hold_answer=_holds_one(case.must_quote, quotes) if checks_quotes else None,
            confidence=_turning_point(case, decision.parts),
            handed_off=decision.escalation_recommended and bool(decision.handoff),
        )


def first_source(decision: Decision) -> str | None:
    found = decision.citations or decision.closest
    return found[0].filename if found else None


def _outcome(case: Case, decision: Decision) -> Grade:
    if case.expect == "refuse":
        return Grade.FALSE_ANSWER if decision.citations else Grade.REFUSED

    whole = decision.verdict is Verdict.ANSWERED
    right = bool(decision.citations) and _from_the_right_section(case, decision)
    if _holds_one(case.must_not_quote, (citation.quote for citation in decision.citations)):
        return Grade.FALSE_ANSWER
    if case.expect == "partial":
        if whole or (decision.citations and not case.accepts(decision.citations[0].filename)):
            return Grade.FALSE_ANSWER
        return Grade.SPLIT if right else Grade.NOT_SPLIT
    if whole:
        return Grade.RESOLVED if right else Grade.WRONG_SOURCE
    led = any(lead.filename in case.gold_docs for lead in decision.closest[:3])
    return Grade.LED if led else Grade.MISSED


def _turning_point(case: Case, parts: tuple[Part, ...]) -> float | None:
    """One answered part makes a false answer of an uncovered message. Any other needs all its parts answered."""
    scores = [part.confidence.score for part in parts if part.reason in DECIDED_BY_CONFIDENCE and part.confidence.score]
    if case.expect == "refuse":
        return max(scores, default=None)
    return min(scores) if len(scores) == len(parts) else None


def _from_the_right_section(case: Case, decision: Decision) -> bool:
    """A long file holds many answers. So where the case names phrases, a section that is quoted must hold one."""
    shown: Sequence[Citation | Passage] = decision.citations or decision.closest[:1]
    sections = {(each.document_id, each.heading) for each in shown}
    texts = [
        passage.searched_text for passage in decision.retrieved if (passage.document_id, passage.heading) in sections
    ]
    texts += [citation.quote for citation in decision.citations]
    return case.accepts(shown[0].filename) and (not case.must_quote or _holds_one(case.must_quote, texts))


def _holds_one(phrases: Iterable[str], texts: Iterable[str]) -> bool:
    held = _words(" ".join(texts))
    return any(_words(phrase) in held for phrase in phrases)


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "
