"""The `grounded` command. Commands import what they need when they run, so that `--help` is instant."""

import io
import sys
import traceback

from grounded.core.errors import GroundedError

# 0, 1 and 3 are the verdicts of `grounded ask`.
EXIT_ERROR = 2


def main() -> None:
    from grounded.cli.app import app

    # Windows gives a pipe its local code page, which lacks most of the characters that a document can hold.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    try:
        app(prog_name="grounded")
    except GroundedError as error:
        print(f"grounded: {error}", file=sys.stderr)
        sys.exit(EXIT_ERROR)
    except Exception:
        # Python's own status for a crash is 1, which would read as a refusal or a broken trail.
        traceback.print_exc()
        sys.exit(EXIT_ERROR)
