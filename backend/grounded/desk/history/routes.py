"""What the routes that take an export share."""

from typing import Annotated

from fastapi import Depends, Query, UploadFile

from grounded.core.errors import TooLargeError
from grounded.desk.history.reader import LARGEST_EXPORT, ExportReader
from grounded.desk.history.types import ColumnChoice, Export
from grounded.platform.http.access import Operator
from grounded.platform.http.dependencies import Provided

MOST_FILES = 50

_ColumnName = Annotated[str | None, Query(max_length=200, description="A column's name, where it is not recognised.")]


def read_exports(
    reader: Provided[ExportReader],
    _: Operator,
    file: list[UploadFile],
    subject: _ColumnName = None,
    message: _ColumnName = None,
    reply: _ColumnName = None,
) -> list[Export]:
    if len(file) > MOST_FILES:
        raise TooLargeError(f"One request holds at most {MOST_FILES} exports. Send the rest apart.")
    choice = ColumnChoice(subject=subject, message=message, reply=reply)
    return [reader.read(part.filename or "", part.file.read(LARGEST_EXPORT + 1), choice) for part in file]


UploadedExports = Annotated[list[Export], Depends(read_exports)]
