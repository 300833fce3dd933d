"""The process in which parsers run, so that a crash, a hang or a flood of memory costs one file and nothing else.

It reads a line of JSON and a file's bytes from its input. It writes lines of JSON: `pages`, then `result` or `error`.
"""

import faulthandler
import json
import os
import signal
import sys
from contextlib import suppress
from typing import Any, TextIO

from grounded.knowledge.formats.extract import extract
from grounded.knowledge.types import UnreachedError, UnreadableError


def serve(memory_bytes: int) -> None:
    # Parsers print, and Ctrl-C is for the parent to act on.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="ascii")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # openpyxl imports NumPy, whose buffers for each core of a large machine would use up the memory allowed.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    _limit_memory(memory_bytes)
    while header := sys.stdin.buffer.readline():
        request = json.loads(header)
        _answer(sys.stdin.buffer.read(request["size"]), request, replies)
        faulthandler.cancel_dump_traceback_later()


def _answer(data: bytes, request: dict[str, Any], replies: TextIO) -> None:
    def send(**message: object) -> None:
        print(json.dumps(message), file=replies, flush=True)

    def allow_time() -> None:
        # The parent keeps the time limit. This ends a worker that hangs after its parent has been killed.
        faulthandler.dump_traceback_later(request["seconds"] * 2, exit=True)

    def on_page(done: int, total: int) -> None:
        allow_time()
        send(pages=[done, total])

    allow_time()
    try:
        if "page" in request:
            from grounded.knowledge.formats.marked_page import marked_page

            send(result=marked_page(data, request["page"], request["quote"]).model_dump_json())
        elif "rows" in request:
            from grounded.knowledge.formats.cells import sheets_in

            send(result=json.dumps(sheets_in(data, request["rows"])))
        else:
            # Text that no database could store fails here, where it costs only this file.
            send(result=extract(data, request["suffix"], on_page, guesses=request["guesses"]).model_dump_json())
    except UnreadableError as error:
        send(error=str(error), may_pass=isinstance(error, UnreachedError))
    except MemoryError:
        send(
            error="Reading it takes more memory than one file may use. Split it into smaller files.", out_of_memory=True
        )
    except RecursionError:
        send(error="Its content is nested too deeply to be read. Save it again as PDF or plain text.")
    except Exception as error:  # A parser meets a damaged file with any exception at all.
        send(error=f"The file is damaged or cut off ({type(error).__name__}). Open it and save it again.")


def _limit_memory(memory_bytes: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit, and macOS may refuse it.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))


if __name__ == "__main__":
    serve(int(sys.argv[1]))
