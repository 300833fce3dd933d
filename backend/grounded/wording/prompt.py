"""What the chat model is told. On a CPU the wait grows with the part of the prompt that Ollama has not cached."""

from collections.abc import Sequence

from grounded.domain.evidence import Citation
from grounded.domain.wording import CONTEXT_TOKENS, REPLY_TOKENS, Message
from grounded.wording.quoting import readable

QUESTION_CHARACTERS = 300
TEMPLATE_TOKENS = 100

INSTRUCTION = (
    "You answer a customer's question using only the facts given. Stay close to their words. "
    "Keep every figure, step, condition and exception. Add nothing."
)
EXAMPLES = (
    (
        "Facts:\nParcels are held at the depot for 6 days. After that they are returned to the sender.\n\n"
        "Question: How long can I leave my parcel at the depot?",
        "Your parcel is held at the depot for 6 days. After that it is returned to the sender.",
    ),
)
PREFIX = (
    Message(role="system", content=INSTRUCTION),
    *(
        message
        for asked, answered in EXAMPLES
        for message in (Message(role="user", content=asked), Message(role="assistant", content=answered))
    ),
)


def prompt_for(question: str, citations: Sequence[Citation]) -> tuple[Message, ...] | None:
    """Holds the quotes that fit the model's window, best first; None when none does."""
    asked = f"Question: {' '.join(question.split())[-QUESTION_CHARACTERS:]}"
    room = CONTEXT_TOKENS - REPLY_TOKENS - TEMPLATE_TOKENS
    room -= sum(_most_tokens(message.content) for message in PREFIX) + _most_tokens(asked)
    facts = []
    for fact in map(readable, citations):
        if _most_tokens(fact) < room:
            facts.append(fact)
            room -= _most_tokens(fact) + 1
    if not facts:
        return None
    return (*PREFIX, Message(role="user", content="\n".join(["Facts:", *facts, "", asked])))


def _most_tokens(text: str) -> int:
    """Ollama silently cuts a long prompt and lends no tokenizer. No tokenizer makes more tokens than bytes."""
    return len(text.encode(errors="replace"))
