"""What every route depends on."""

import json
from contextlib import suppress
from typing import Annotated

from fastapi import Depends, Request

from grounded.domain.errors import InvalidInputError
from grounded.workbench.workbench import Workbench


async def current_workbench(request: Request) -> Workbench:
    workbench: Workbench = request.app.state.workbench
    return workbench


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


WorkbenchDep = Annotated[Workbench, Depends(current_workbench)]
