"""The chat model that words an answer."""

from collections.abc import AsyncGenerator, Sequence
from typing import Literal, Protocol

from grounded.core.health import Dependency
from grounded.core.values import Frozen

# A model reloads when its window changes, so every request asks for the same one.
CONTEXT_TOKENS = 4096
REPLY_TOKENS = 400


class ChatMessage(Frozen):
    role: Literal["system", "user", "assistant"]
    content: str


class Fragment(Frozen):
    """Some of a model's reply. It may end anywhere, even inside a word."""

    text: str
    notice: str | None = None
    """What the operator should know about the model that wrote it."""


class ChatModel(Protocol):
    def reply(self, messages: Sequence[ChatMessage]) -> AsyncGenerator[Fragment, None]:
        """Ends normally only after a whole reply, else with `UnavailableError`. Closing it stops the model."""

    async def load(self) -> None:
        """Spares the first reply the wait, if the model can be had."""

    def health(self) -> Dependency: ...
