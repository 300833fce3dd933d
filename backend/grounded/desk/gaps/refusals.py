"""What the team's lists keep of a request: words that stand alone and name nobody."""

import re
from collections.abc import Sequence

from grounded.core.english.identifiers import holds, identifiers_in
from grounded.core.english.terms import terms
from grounded.core.excerpts import excerpt
from grounded.core.redaction.masks import mask_private
from grounded.core.values import id_of
from grounded.desk.conversations.types import Turn
from grounded.desk.gaps.types import Diagnosis, Refusal
from grounded.knowledge import Audience, Citation, Origin, Passage
from grounded.messages import Messages, Request
from grounded.verdict import Decision, Part, Reason, Verdict

REQUEST_CHARACTERS = 1000
HEADING_TERMS = 3
# No article would change these refusals.
NO_GAP = (Reason.DESTRUCTIVE_REQUEST, Reason.UNSUPPORTED_LANGUAGE, Reason.NOTHING_ASKED)
_ERROR_CODE = re.compile(r"[A-Za-z_-]*\d{3}[\w-]*|[A-Z]+-?\d\d|0x\w+|[A-Z\d]+(?:_[A-Z\d]+)+")


def refusals_in(decision: Decision, turn_id: str, audience: Audience) -> list[Refusal]:
    provenance = decision.provenance
    return [
        Refusal(
            id=id_of(turn_id, str(position)),
            request=_impersonal(Request(text=part.question, context=part.context, leans=part.leans)),
            audience=audience,
            diagnosis=diagnose(part, decision),
            seen=tuple(passage.chunk_id for passage in decision.retrieved),
            basis=basis_of(provenance.kb_sha256, provenance.confirmations_sha256),
        )
        for position, part in enumerate(decision.parts)
        if part.verdict is Verdict.REFUSED and part.reason not in NO_GAP
    ]


def reusable(question: str, turn: Turn | None, messages: Messages) -> str:
    """The question as it would be read when it comes again, with what it leaned on in the turn."""
    asked = (
        [request for request in turn.requests if mask_private(request.text) == mask_private(question)] if turn else []
    )
    found = asked[:1] or messages.read(question).requests
    return _impersonal(found[0] if len(found) == 1 else Request(text=question))


def basis_of(kb_sha256: str, confirmations_sha256: str | None) -> str:
    return id_of(kb_sha256, confirmations_sha256 or "")


def diagnose(part: Part, decision: Decision) -> Diagnosis:
    if part.reason is Reason.CONFLICTING_SOURCES:
        return Diagnosis(kind="conflict", conflict=_among(decision.conflict, part.leads))
    leads = [passage for passage in decision.closest if passage.chunk_id in part.leads[:1]]
    if leads and part.confidence.label == "medium":
        return Diagnosis(kind="not_recognised", lead=origin_of(leads[0]))
    # A long ticket scores low on any passage, but one that holds its very error has been written.
    said = decision.question if len(decision.parts) == 1 else f"{part.question} {part.context}"
    if part.reason is not Reason.UNKNOWN_IDENTIFIER and (documenting := _documenting(said, decision.retrieved)):
        return Diagnosis(kind="not_recognised", lead=origin_of(documenting))
    return Diagnosis(kind="not_written")


def origin_of(source: Origin) -> Origin:
    return Origin(**source.model_dump(include=set(Origin.model_fields)))


def _documenting(message: str, passages: Sequence[Passage]) -> Passage | None:
    """The first that holds an error code of the message, or whose heading the message repeats."""
    codes = [code for code in identifiers_in(message) if _ERROR_CODE.fullmatch(code)]
    said = f" {' '.join(terms(message))} "
    for passage in passages:
        heading = terms(passage.heading.rpartition(" > ")[2])
        is_repeated = len(heading) >= HEADING_TERMS and f" {' '.join(heading)} " in said
        if is_repeated or any(holds(passage.searched_text, code) for code in codes):
            return passage
    return None


def _impersonal(request: Request) -> str:
    return excerpt(mask_private(request.standalone), REQUEST_CHARACTERS)


def _among(citations: Sequence[Citation], chunk_ids: Sequence[str]) -> tuple[Citation, ...]:
    return tuple(citation for citation in citations if citation.chunk_id in chunk_ids)
