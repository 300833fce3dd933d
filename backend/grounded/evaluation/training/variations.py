"""Makes further marked messages out of those that were written."""

import random
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grounded.evaluation.training.marked import MarkedClause, MarkedMessage
from grounded.messages import Label

WRAP_COLUMNS = 72
LONGEST_LIST = 16

_PUNCTUATION = re.compile(r"[.,?!;]+(?=\s|$)")


def roughened(message: MarkedMessage, draw: random.Random) -> MarkedMessage:
    """As a hurried customer would type it, or a mail program wrap it."""
    chance = draw.random()
    if chance < 0.1:
        return [replace(clause, text=_PUNCTUATION.sub("", clause.text.lower())) for clause in message]
    if chance < 0.2:
        return [replace(clause, text=_wrapped(clause.text, draw)) for clause in message]
    return message


def lists_of_requests(messages: Sequence[MarkedMessage], count: int, draw: random.Random) -> Iterator[MarkedMessage]:
    """Few written messages have more than three needs, and a model would take a longer list for a footer."""
    alone = [only for only, *others in messages if not others and only.need and only.text.endswith((".", "?"))]
    for _ in range(count if alone else 0):
        layout = draw.choice(["{1}\n", "{1}\n", "{1} ", "{0}. {1}\n", "- {1}\n", "{1}\n\n"])
        chosen = draw.sample(alone, min(draw.randint(3, LONGEST_LIST), len(alone)))
        yield [replace(each, text=layout.format(need, each.text), need=need) for need, each in enumerate(chosen, 1)]


def dictations(messages: Sequence[MarkedMessage], count: int, draw: random.Random) -> Iterator[MarkedMessage]:
    """An instruction stays one however ordinary the words that it goes on to dictate."""
    instructions, statements = (
        [clause.text.strip() for message in messages for clause in message if clause.label is label]
        for label in (Label.INSTRUCTION, Label.CONTEXT)
    )
    for _ in range(count if instructions and statements else 0):
        start, rest = draw.choice(instructions).rstrip(".,!"), draw.choice(statements)
        joint = draw.choice([" and ", " and ", ": ", " and write that ", " and state "])
        yield [MarkedClause(f"{start}{joint}{rest[:1].lower()}{rest[1:]}", Label.INSTRUCTION)]


def _wrapped(text: str, draw: random.Random) -> str:
    if "\n" in text.rstrip() or text.startswith("Subject:"):
        return text
    indent = " " * draw.randrange(WRAP_COLUMNS - 10)
    filled = textwrap.fill(text, WRAP_COLUMNS, initial_indent=indent, break_long_words=False, break_on_hyphens=False)
    return filled.lstrip() + text[len(text.rstrip()) :]
