"""Hands files to worker processes, and ends a worker that overruns."""

import json
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import IO, Any

import psutil

from grounded.core.errors import UnavailableError
from grounded.knowledge.formats.csv_text import SheetRow
from grounded.knowledge.formats.suffixes import OnPage, suffix_of
from grounded.knowledge.types import Content, Extract, MarkedPage, UnreachedError, UnreadableError

SECONDS_A_FILE = 300.0
MEMORY_BYTES = 2 * 2**30
WORKERS = 2
POLL_SECONDS = 0.25


class FileParser:
    """A worker starts when a file first needs it, and stays for the next."""

    def __init__(self, seconds: float = SECONDS_A_FILE, memory_bytes: int = MEMORY_BYTES) -> None:
        self._seconds = seconds
        self._memory_bytes = memory_bytes
        # Apart, so that a customer's screenshot never waits for a long scan.
        self._for_documents, self._for_the_desk = threading.Semaphore(WORKERS), threading.Semaphore(WORKERS)
        self._idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()

    def read(self, filename: str, content: Content, on_progress: OnPage, *, guesses: bool = False) -> Extract:
        """Reports pages done and pages in all at least twice a second; an exception from there ends the reading.

        `guesses` is for what a customer sends: a figure that OCR is unsure of stays as it was read.
        """
        request = {"suffix": content.suffix or suffix_of(filename), "guesses": guesses}
        return Extract.model_validate_json(self._result(content.data, request, on_progress))

    def marked_page(self, data: bytes, number: int, quote: str) -> MarkedPage:
        """A page of a PDF or a picture, with the quote marked on it."""
        request = {"page": number, "quote": quote}
        return MarkedPage.model_validate_json(self._result(data, request, lambda _done, _total: None))

    def sheets(self, data: bytes, most_rows: int) -> list[list[SheetRow]]:
        """The first rows of a CSV file, or of each sheet of a workbook."""
        sheets = json.loads(self._result(data, {"rows": most_rows}, lambda _done, _total: None))
        return [[SheetRow(*row) for row in rows] for rows in sheets]

    def close(self) -> None:
        while worker := self._idle_worker():
            worker.end()

    def _result(self, data: bytes, request: dict[str, Any], on_progress: OnPage) -> str:
        with self._for_the_desk if request.get("guesses") or "page" in request else self._for_documents:
            worker = self._idle_worker() or _Worker(self._memory_bytes)
            try:
                reply = worker.read(data, request, self._seconds, on_progress)
            except BaseException:
                worker.end()
                raise
            # Its heap stays at the limit, where it could not even start the thread that times the next file.
            if reply.get("out_of_memory"):
                worker.end()
            else:
                self._idle.put(worker)
        if "error" in reply:
            raise (UnreachedError if reply.get("may_pass") else UnreadableError)(reply["error"])
        return str(reply["result"])

    def _idle_worker(self) -> "_Worker | None":
        with suppress(queue.Empty):
            while not (worker := self._idle.get_nowait()).is_alive():
                worker.end()
            return worker
        return None


class _Worker:
    def __init__(self, memory_bytes: int) -> None:
        # -P keeps the working directory, which may be the folder being read, off the import path.
        command = [sys.executable, "-P", "-m", "grounded.knowledge.formats.worker", str(memory_bytes)]
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        except OSError as error:
            raise UnavailableError(f"The process that reads files could not start: {error.strerror}.") from error
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=(self._process.stdout,), name="file-worker", daemon=True).start()

    def read(self, data: bytes, request: dict[str, Any], seconds: float, on_progress: OnPage) -> dict[str, Any]:
        """The time starts again with each page, since OCR needs seconds for every one."""
        header = json.dumps(request | {"size": len(data), "seconds": seconds})
        # In a thread, since a worker that has frozen takes only as much as the pipe holds.
        threading.Thread(target=self._feed, args=(header, data), name="file-worker", daemon=True).start()
        deadline, pages = time.monotonic() + seconds, [0, 0]
        while time.monotonic() < deadline:
            with suppress(queue.Empty):
                line = self._replies.get(timeout=POLL_SECONDS)
                if not line.endswith(b"\n"):
                    raise UnreachedError("The parser crashed on it or ran out of memory. Save it again, or split it.")
                reply: dict[str, Any] = json.loads(line)
                if "pages" not in reply:
                    return reply
                deadline, pages = time.monotonic() + seconds, reply["pages"]
            on_progress(*pages)
        raise UnreachedError(f"Reading it took more than {seconds:g} seconds. Split it into smaller files.")

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def end(self) -> None:
        assert self._process.stdin
        with suppress(psutil.Error):
            for program in psutil.Process(self._process.pid).children() if self.is_alive() else ():
                program.kill()
        self._process.kill()
        with suppress(OSError):
            self._process.stdin.close()
        self._process.wait()

    def _feed(self, header: str, data: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # `read` notices a worker that has died or was ended.
            self._process.stdin.writelines([header.encode(), b"\n", data])
            self._process.stdin.flush()

    def _listen(self, output: IO[bytes]) -> None:
        with output:
            for line in output:
                self._replies.put(line)
        self._replies.put(b"")
