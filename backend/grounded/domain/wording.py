"""The chat model that words an answer, and the check that its sentences must pass."""

from collections.abc import AsyncGenerator, Sequence
from typing import Literal, Protocol

from grounded.domain.health import Dependency
from grounded.domain.values import Frozen

MAX_CLAIM_CHARACTERS = 5_000
MAX_EVIDENCE_CHARACTERS = 200_000

# A model reloads when its window changes, so every request asks for the same one.
CONTEXT_TOKENS = 4096
REPLY_TOKENS = 400


class Message(Frozen):
    role: Literal["system", "user", "assistant"]
    content: str


class Fragment(Frozen):
    """Some of a model's reply. It may end anywhere, even inside a word."""

    text: str
    notice: str | None = None
    """What the operator should know about the model that wrote it."""


class ChatModel(Protocol):
    def reply(self, messages: Sequence[Message]) -> AsyncGenerator[Fragment, None]:
        """Ends normally only after a whole reply, else with `UnavailableError`. Closing it stops the model."""

    async def load(self) -> None:
        """Spares the first reply the wait, if the model can be had."""

    def health(self) -> Dependency: ...


class Verification(Frozen):
    supported: bool
    score: float
    """How well the evidence supports the claim, in 0..1; a supported claim has at least 0.5."""
    reason: str
