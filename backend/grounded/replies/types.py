"""The reply to a customer: the team's template, its wording and the check of its claims."""

import re
from typing import Annotated, Literal, Self

from pydantic import StringConstraints, model_validator

from grounded.core.values import Frozen

MAX_CLAIM_CHARACTERS = 5_000
MAX_EVIDENCE_CHARACTERS = 200_000
MAX_REPLY_CHARACTERS = 50_000

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PLACEHOLDER_OF = {"topic": "request", "link": "link", "handed_off": "request"}

Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]


class Template(Frozen):
    """The lines around the answers in a draft. An empty one is left out."""

    greeting: Line = "Hello,"
    topic: Line = "You asked: “{request}”"
    """Above each answer when there are several requests. May hold {request}."""
    link: Line = "More on this: {link}"
    """Below an answer, for each public address that it comes from. May hold {link}."""
    handed_off: Line = "I don’t have a confirmed answer to “{request}” yet, so I am looking into it with a colleague."
    """For each request that is not answered. May hold {request}, and cannot be empty."""
    closing: Line = "Kind regards"

    @model_validator(mode="after")
    def _can_be_filled(self) -> Self:
        if not self.handed_off:
            raise ValueError("handed_off cannot be empty: the customer must hear of a request that is not answered")
        for field, line in self:
            for name in PLACEHOLDER.findall(line):
                if name != _PLACEHOLDER_OF.get(field):
                    raise ValueError(f"{field} cannot hold {{{name}}}: nothing would fill it")
        return self


class WrittenAnswer(Frozen):
    question: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
    reply: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_REPLY_CHARACTERS)]


class DroppedSentence(Frozen):
    text: str
    reason: str


class Wording(Frozen):
    by: Literal["model", "quote", "mixed"]
    notice: str | None = None
    dropped: tuple[DroppedSentence, ...] = ()


class Token(Frozen):
    text: str


class Verification(Frozen):
    supported: bool
    score: float
    """How well the evidence supports the claim, in 0..1; a supported claim has at least 0.5."""
    reason: str
