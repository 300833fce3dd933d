"""A question, and what should become of it."""

import re
from typing import Literal

from pydantic import ConfigDict, Field, JsonValue, field_validator

from grounded.core.values import MAX_QUESTION_CHARACTERS, Frozen
from grounded.verdict import Reason

Expectation = Literal["answer", "refuse", "partial"]

# What people type in a sheet's `expect` column.
MARKS: dict[str, Expectation] = {
    **dict.fromkeys(("answer", "answered", "yes", "y", "true"), "answer"),
    **dict.fromkeys(("refuse", "refused", "no", "n", "false"), "refuse"),
    **dict.fromkeys(("partial", "partly"), "partial"),
}


class Case(Frozen):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    id: str
    bucket: str = "all"
    question: str = Field(min_length=1, max_length=MAX_QUESTION_CHARACTERS)
    expect: Expectation | None = None
    """None until somebody marks it. `partial` is a message of which only some requests are covered."""
    gold_docs: tuple[str, ...] = ()
    """The filenames that hold the answer. With none, any document is accepted."""
    must_quote: tuple[str, ...] = ()
    """The right section holds one of these phrases, and the quotes should too."""
    must_not_quote: tuple[str, ...] = ()
    """Phrases that answer something that the message does not ask."""
    reason: Reason | None = None
    tool: str | None = None
    tool_result: dict[str, JsonValue] = Field(default_factory=dict)
    """Fields of the result of `tool`, once it is approved."""

    @field_validator("expect", mode="before")
    @classmethod
    def _read_mark(cls, mark: object) -> Expectation | None:
        if mark is None:
            return None
        if (expectation := MARKS.get(str(mark).strip().casefold())) is None:
            raise ValueError(f"{mark!r} should be answer, refuse or partial")
        return expectation

    @field_validator("gold_docs", "must_quote", "must_not_quote", mode="before")
    @classmethod
    def _split_cell(cls, cell: object) -> object:
        if not isinstance(cell, str):
            return cell
        return [item for item in re.split(r"[|\n]", cell) if item.strip()]

    def accepts(self, filename: str) -> bool:
        return not self.gold_docs or filename in self.gold_docs
