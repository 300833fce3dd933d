"""What every route depends on."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, TypeVar

from fastapi import Depends, Query, Request
from pydantic import Field

from grounded.core.errors import InvalidInputError
from grounded.core.values import MAX_QUESTION_CHARACTERS

Part = TypeVar("Part")

Limit = Annotated[int, Query(ge=1, le=500, description="The most items to return.")]
QuestionText = Annotated[str, Field(min_length=1, max_length=MAX_QUESTION_CHARACTERS)]

if TYPE_CHECKING:
    Provided = Annotated[Part, ...]
else:

    class Provided:
        """A parameter of type `Provided[Handoffs]` gets the workspace's or the server's part of that type."""

        def __class_getitem__(cls, kind: type) -> object:
            async def provide(request: Request) -> object:
                return part_of(request, kind)

            return Annotated[kind, Depends(provide)]


def part_of(request: Request, kind: type[Part]) -> Part:
    """A request that has entered no workspace has only what the server shares."""
    part: Part = getattr(request.state, "parts", request.app.state.server_parts)[kind]
    return part


async def require_whole_characters(request: Request) -> None:
    """JSON can spell half of a surrogate pair, which nothing downstream can store or send back."""
    if "json" in request.headers.get("Content-Type", "").partition(";")[0]:
        try:
            with suppress(json.JSONDecodeError):
                json.dumps(await request.json(), ensure_ascii=False).encode()
        except UnicodeError as error:
            raise InvalidInputError("The body is not valid Unicode: it holds half of a character.") from error
        except (ValueError, RecursionError) as error:
            raise InvalidInputError("The body's JSON is nested too deeply, or holds too long a number.") from error
