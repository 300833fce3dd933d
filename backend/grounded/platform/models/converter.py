"""The child process that converts a model: `python -m grounded.platform.models.converter KIND NAME FOLDER`.

It holds the lock itself, so its work is safe and is kept even when its parent is killed.
"""

import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import cast

from filelock import FileLock

from grounded.platform.models.converted import EXIT_NO_MODEL, open_converted
from grounded.platform.models.network import ConversionError, Kind, NoModelError


def convert(kind: Kind, name: str, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    unfinished = Path(f"{folder}.unfinished")
    with FileLock(f"{folder}.lock"):
        # Another process may have done the work while this one waited.
        with suppress(ConversionError):
            open_converted(folder)
            return
        from grounded.platform.models.export import export

        for damaged in (folder, unfinished):
            shutil.rmtree(damaged, ignore_errors=True)
        try:
            export(kind, name, unfinished)
            unfinished.rename(folder)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)


if __name__ == "__main__":
    try:
        convert(cast(Kind, sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
    except Exception as error:
        # The parent shows the last line.
        print("\n" + " ".join(str(error).split()), file=sys.stderr)
        sys.exit(EXIT_NO_MODEL if isinstance(error, NoModelError) else 1)
