"""The reply to a customer: the team's template, its wording and the check of its claims."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import StringConstraints, ValidationInfo, field_validator

from grounded.core.values import Frozen

MAX_CLAIM_CHARACTERS = 5_000
MAX_EVIDENCE_CHARACTERS = 200_000
MAX_REPLY_CHARACTERS = 50_000

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PLACEHOLDER_OF = {"greeting": "name", "topic": "request", "link": "link", "handed_off": "request"}

Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]


class Template(Frozen):
    """The lines around the answers in a draft. An empty one is left out."""

    greeting: Line = "Hello {name},"
    """May hold {name}, the customer's first name, which is left out when it is not known."""
    topic: Line = "You asked: “{request}”"
    """Above each answer when there are several requests. May hold {request}."""
    link: Line = "More on this: {link}"
    """Below an answer, for each public address that it comes from. May hold {link}."""
    handed_off: Line = "There is something that I am checking with a colleague. I will write again when I know."
    """For what is not answered. May hold {request}, and cannot be empty."""
    closing: Line = "Kind regards"

    @field_validator("*")
    @classmethod
    def _can_be_filled(cls, line: str, field: ValidationInfo) -> str:
        if not line and field.field_name == "handed_off":
            raise ValueError("This line cannot be empty: the customer must hear of a request that is not answered.")
        for name in PLACEHOLDER.findall(line):
            if name != _PLACEHOLDER_OF.get(field.field_name or ""):
                raise ValueError(f"This line cannot hold {{{name}}}: nothing would fill it.")
        return line


PartKind = Literal["greeting", "answer", "likely", "holding", "tool", "own", "closing"]


class DraftSource(Frozen):
    chunk_id: str
    title: str
    url: str | None = None


class DraftPart(Frozen):
    """One or more paragraphs of a draft. The draft's text is its parts with a blank line between them."""

    kind: PartKind
    """A `likely` answer is not confirmed, and keeps the draft from being sent until an operator accepts it."""
    text: str
    request: str | None = None
    other_requests: tuple[str, ...] = ()
    """Further requests that the same text answers or holds."""
    sources: tuple[DraftSource, ...] = ()
    proposal_id: str | None = None
    """The run of a tool that filled this line."""
    touched: bool = False
    """An operator has written in it, or accepted it."""

    @property
    def requests(self) -> tuple[str, ...]:
        return () if self.request is None else (self.request, *self.other_requests)

    def standing_for(self, requests: Iterable[str]) -> Self:
        first, *others = dict.fromkeys(requests) or [None]
        return self.model_copy(update={"request": first, "other_requests": tuple(others)})


WrittenQuestion = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
WrittenReply = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_REPLY_CHARACTERS)]


class WrittenAnswer(Frozen):
    question: WrittenQuestion
    reply: WrittenReply


class DroppedSentence(Frozen):
    text: str
    reason: str


class Wording(Frozen):
    by: Literal["model", "quote", "mixed", "none"]
    """`none` when it was stopped before the first word."""
    notice: str | None = None
    dropped: tuple[DroppedSentence, ...] = ()


class Token(Frozen):
    text: str


class Verification(Frozen):
    supported: bool
    score: float
    """How well the evidence supports the claim, in 0..1; a supported claim has at least 0.5."""
    reason: str
