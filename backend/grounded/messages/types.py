"""What a message is found to ask."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from grounded.core.english.words import content_words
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
    """One need, in all the words that state it."""

    text: str
    context: str = ""
    """What it is read with: the fixes already tried, the story, a log, an earlier turn."""
    leans: bool = False
    """Whether it cannot be understood without that."""
    kind: Literal["question", "order", "instruction", "nothing"] = Field(default="question", exclude=True)
    """An order is one to destroy something. The last two stand for a message that holds no request."""
    codes: tuple[str, ...] = Field(default=(), exclude=True)
    """The error codes, options and versions that it asks about."""
    tried: str = Field(default="", exclude=True)
    """What the customer says that they have already done about it."""
    is_guess: bool = Field(default=False, exclude=True)
    """Whether it is a request only because its message has no likelier one."""

    @property
    def standalone(self) -> str:
        """As it can be understood away from its message and its conversation."""
        return f"{self.context} {self.text}".strip() if self.leans else self.text

    @property
    def is_bare(self) -> bool:
        """Whether its context alone says what it is about, as with "And where is that?"."""
        return bool(self.context) and not content_words(self.text)


class Message(Frozen):
    text: str
    sentences: tuple[Sentence, ...]
    """In order. Every visible character is in one."""
    requests: tuple[Request, ...]
    """Never empty."""
    read_by: str
    """The model that gave the roles."""
