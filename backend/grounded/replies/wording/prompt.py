"""What the chat model is told. On a CPU the wait grows with the part of the prompt that Ollama has not cached."""

from collections.abc import Sequence

from grounded.knowledge import Citation
from grounded.platform.ollama.types import CONTEXT_TOKENS, REPLY_TOKENS, ChatMessage
from grounded.replies.claims.cited_text import squeezed
from grounded.verdict import readable

QUESTION_CHARACTERS = 300
TEMPLATE_TOKENS = 100

# The passage comes last. With the question last, a small model answers from its imagination, and starts with "Yes".
LAYOUT = "Question: {question}\nPassage: {passage}"
INSTRUCTION = (
    "Reply to the customer with the passage, in nearly its own words. "
    "Keep every figure, step, condition and exception. Add nothing."
)
# No example has a list, which would teach a small model to invent steps.
EXAMPLES = (
    (
        "How long can I leave my parcel at the depot?",
        "Parcels are held at the depot for 6 days. After that they are returned to the sender.",
        "Your parcel is held at the depot for 6 days. After that it is returned to the sender.",
    ),
    (
        "Can I pay in cash?",
        "Cash is not accepted. Payment is by card or bank transfer.",
        "Cash is not accepted. You can pay by card or bank transfer.",
    ),
)
PREFIX = (
    ChatMessage(role="system", content=INSTRUCTION),
    *(
        message
        for question, passage, reply in EXAMPLES
        for message in (
            ChatMessage(role="user", content=LAYOUT.format(question=question, passage=passage)),
            ChatMessage(role="assistant", content=reply),
        )
    ),
)
"""The same in every prompt, so Ollama reads it once."""


def prompt_for(question: str, citations: Sequence[Citation]) -> tuple[ChatMessage, ...] | None:
    """Holds the quotes that fit the model's window, best first; None when none does."""
    question = squeezed(question)[-QUESTION_CHARACTERS:]
    room = CONTEXT_TOKENS - REPLY_TOKENS - TEMPLATE_TOKENS
    room -= sum(_most_tokens(message.content) for message in PREFIX) + _most_tokens(question)
    quotes = []
    for quote in map(readable, citations):
        if _most_tokens(quote) < room:
            quotes.append(quote)
            room -= _most_tokens(quote) + 1
    if not quotes:
        return None
    return (*PREFIX, ChatMessage(role="user", content=LAYOUT.format(question=question, passage="\n".join(quotes))))


def _most_tokens(text: str) -> int:
    """Ollama silently cuts a long prompt and lends no tokenizer. No tokenizer makes more tokens than bytes."""
    return len(text.encode(errors="replace"))
