"""A draft as it is stored and as it is shown, and what an operator can do to it."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, computed_field

from grounded.core.values import Frozen
from grounded.replies import MAX_REPLY_CHARACTERS, DraftPart, text_of


def _without_nul(text: str) -> str:
    return text.replace("\0", "")


ReplyText = Annotated[str, Field(max_length=MAX_REPLY_CHARACTERS), AfterValidator(_without_nul)]
Version = Annotated[int, Field(ge=0, lt=2**31, description="The version that you last read.")]


class StoredDraft(Frozen):
    id: str
    conversation_id: str
    created_at: datetime
    parts: tuple[DraftPart, ...] = ()
    offered: tuple[DraftPart, ...] = ()
    """The parts without the operator's changes."""
    earlier: tuple[DraftPart, ...] = ()
    """Every quote and line that it has held, by which an edit's paragraphs are recognised."""
    left_out: tuple[str, ...] = ()

    def holding(self, parts: tuple[DraftPart, ...], **changes: object) -> "StoredDraft":
        earlier = dict.fromkeys((*self.earlier, *(part for part in parts if part.kind != "own")))
        return self.model_copy(update={"parts": parts, "earlier": tuple(earlier), **changes})


class Draft(Frozen):
    id: str
    version: int
    """That of its conversation. A change must name it, so that two operators never overwrite each other."""
    parts: tuple[DraftPart, ...]
    edited: bool
    left_out: tuple[str, ...]
    """The titles of documents whose text was taken out, since it has become internal or is no longer there."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        return text_of(self.parts)

    @property
    def held_requests(self) -> list[str]:
        """Those for which it promises a later answer."""
        return [request for part in self.parts if part.kind == "holding" for request in part.requests]


class DraftEdit(Frozen):
    text: ReplyText
    version: Version


class UsePassage(Frozen):
    action: Literal["use_passage"]
    chunk_id: str
    request: str | None = None
    """The request that it answers, whose holding line it replaces."""


class UseLikely(Frozen):
    """Accepts a request's likely answer into the draft."""

    action: Literal["use_likely"]
    turn_id: str
    request: str


class UseWording(Frozen):
    action: Literal["use_wording"]
    turn_id: str


class AddText(Frozen):
    action: Literal["add_text"]
    text: Annotated[ReplyText, Field(min_length=1)]


class Settle(Frozen):
    action: Literal["accept_likely", "remove_likely", "start_again"]


DraftChange = Annotated[UsePassage | UseLikely | UseWording | AddText | Settle, Field(discriminator="action")]
