"""What a message is found to ask."""

from enum import StrEnum

from grounded.core.values import Frozen


class SentenceRole(StrEnum):
    """Any role but the first two is a reason to leave the sentence out."""

    REQUEST = "request"
    CONTEXT = "context"
    COURTESY = "courtesy"
    SETTLED = "settled"
    INSTRUCTION = "instruction"
    QUOTED = "quoted"
    HEADER = "header"
    AGENT = "agent"


class Sentence(Frozen):
    """A sentence or a clause of a message. Its offsets count Unicode code points of the masked message."""

    start: int
    end: int
    role: SentenceRole


class Request(Frozen):
    """One thing that a message asks."""

    text: str
    context: str = ""
    """What helps to find the passage but need not be in it: the subject, the story, a log, earlier turns."""
