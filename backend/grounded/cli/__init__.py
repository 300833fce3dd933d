"""The `grounded` command. Commands import what they need when they run, so that `--help` is instant."""

import os
import sys
import traceback

from grounded.domain.errors import GroundedError

# 0, 1 and 3 are the verdicts of `grounded ask`.
EXIT_ERROR = 2


def main() -> None:
    # Hugging Face's client otherwise calls the hub even when it is told to use local files only.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from grounded.cli.app import app

    try:
        app(prog_name="grounded")
    except GroundedError as error:
        print(f"grounded: {error}", file=sys.stderr)
        sys.exit(EXIT_ERROR)
    except Exception:
        # Python's own status for a crash is 1, which would read as a refusal or a broken trail.
        traceback.print_exc()
        sys.exit(EXIT_ERROR)
