"""What a running server does by itself, for each workspace for as long as that exists."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from time import monotonic
from typing import TypeVar

import anyio
from anyio.abc import TaskGroup

from grounded.app.settings import Settings
from grounded.app.workspace import Workspace
from grounded.app.workspaces.opened import OpenWorkspaces
from grounded.app.workspaces.types import WorkspaceEntry
from grounded.core.callers import COMMAND_LINE
from grounded.core.errors import GroundedError
from grounded.knowledge.library.upkeep import keep_up
from grounded.knowledge.sources.watch import changes
from grounded.platform import relay
from grounded.verdict.types import Question

RETENTION_SECONDS = 3600
GAP_GROUPING_SECONDS = 60
SUGGESTING_SECONDS = 5
TRIAL_SECONDS = 1
DRAFTING_SECONDS = 0.5
NOTICE_SECONDS = 5
LISTING_SECONDS = 2
REOPENING_SECONDS = 30
# For each workspace of the server, so that many idle ones cost no more than a few.
IDLE_SECONDS_EACH = 0.25
# Between taking up one workspace and the next, so that a start is not slowed by them all. A request opens one at once.
STAGGER_SECONDS = 1

Result = TypeVar("Result")

logger = logging.getLogger(__name__)


def _start_duties(
    tasks: TaskGroup, workspace: Workspace, settings: Settings, server: str, idle_seconds: Callable[[], float]
) -> None:
    """A feature's background work is started here, and so runs once for each workspace."""
    lookout = partial(_lookout, workspace, idle_seconds)

    def repeat(what: str, job: Callable[[], Awaitable[object]], seconds: float) -> None:
        tasks.start_soon(_repeat, f"{what} in {workspace.entry.id}", job, seconds, lookout())

    watch = changes if settings.watch_folders else None
    tasks.start_soon(_once, "Keeping up the documents", _in_thread(keep_up, workspace.library, watch, lookout()))
    repeat("Retention", _in_thread(workspace.erasure.apply_retention), RETENTION_SECONDS)
    repeat("Grouping gaps", _in_thread(workspace.gaps.group), GAP_GROUPING_SECONDS)
    repeat("Suggesting", _in_thread(workspace.suggestions.catch_up), SUGGESTING_SECONDS)
    repeat("Running trials", _in_thread(workspace.trial_runner.catch_up), TRIAL_SECONDS)
    repeat("Drafting", partial(workspace.drafting.catch_up, server), DRAFTING_SECONDS)
    repeat("Notifying", _in_thread(workspace.notices.catch_up, server), NOTICE_SECONDS)
    for name, channel in workspace.polling.channels.items():
        repeat(f"Polling {name}", _in_thread(workspace.polling.poll, name, server), channel.poll_seconds)


def _stop_duties(workspace: Workspace) -> None:
    """Threads cannot be cancelled, so those that run for long are asked to end."""
    workspace.library.jobs.closing.set()
    workspace.polling.closing.set()
    workspace.index.closing.set()


@asynccontextmanager
async def upkeep(workspaces: OpenWorkspaces, settings: Settings, server_name: str) -> AsyncIterator[None]:
    server = workspaces.server
    async with anyio.create_task_group() as tasks:
        caretaker = _Caretaker(tasks, workspaces, settings, server_name)
        tasks.start_soon(_repeat, "Listing the workspaces", caretaker.follow_the_list, LISTING_SECONDS)
        tasks.start_soon(_once, "Finishing removals", _in_thread(server.directory.finish_removals))
        retention = _in_thread(server.trail.apply_retention, settings.retention_days)
        tasks.start_soon(_repeat, "Retention in the server's trail", retention, RETENTION_SECONDS)
        tasks.start_soon(relay.listen, settings.relay_path, partial(_relayed, workspaces))
        if server.models.embedder:
            tasks.start_soon(server.chat.load)
        try:
            yield
        finally:
            tasks.cancel_scope.cancel()


@contextmanager
def surviving(what: str) -> Iterator[None]:
    """Upkeep that fails is tried again later, and never takes the server down."""
    try:
        yield
    except GroundedError as error:
        logger.warning("%s did not finish: %s", what, error)
    except Exception:
        logger.exception("%s failed", what)


class _Caretaker:
    """Any process may add or remove a workspace, so the list is read again and again."""

    def __init__(self, tasks: TaskGroup, workspaces: OpenWorkspaces, settings: Settings, server_name: str) -> None:
        self._tasks = tasks
        self._workspaces = workspaces
        self._settings = settings
        self._server_name = server_name
        self._duties: dict[str, anyio.CancelScope] = {}
        self._opening = anyio.CapacityLimiter(1)
        self._warming = anyio.CapacityLimiter(1)

    async def follow_the_list(self) -> None:
        # Noted before the list is read: one that is opened meanwhile must not pass for one that was removed.
        held = self._workspaces.records() | self._duties.keys()
        entries = await _in_thread(self._workspaces.server.directory.all)()
        for place, entry in enumerate([entry for entry in entries if entry.record not in self._duties]):
            self._duties[entry.record] = scope = anyio.CancelScope()
            self._tasks.start_soon(self._look_after, entry, scope, place * STAGGER_SECONDS)
        for record in held - {entry.record for entry in entries}:
            if record in self._duties:
                self._duties[record].cancel()
            else:
                await _in_thread(self._clear, record)()

    async def _look_after(self, entry: WorkspaceEntry, scope: anyio.CancelScope, delay: float) -> None:
        with scope:
            with anyio.move_on_after(delay):
                while not self._workspaces.if_open(entry):
                    await anyio.sleep(STAGGER_SECONDS)
            workspace = await self._opened(entry)
            async with anyio.create_task_group() as tasks:
                try:
                    workspace.index.expect_warming()
                    _start_duties(tasks, workspace, self._settings, self._server_name, self._idle_seconds)
                    with surviving(f"Warming the indexes of {entry.id}"):
                        await anyio.to_thread.run_sync(_warm, workspace, limiter=self._warming)
                    await anyio.sleep_forever()
                finally:
                    _stop_duties(workspace)
        del self._duties[entry.record]

    async def _opened(self, entry: WorkspaceEntry) -> Workspace:
        while True:
            with surviving(f"Opening {entry.id}"):
                return await anyio.to_thread.run_sync(self._workspaces.open, entry, limiter=self._opening)
            await anyio.sleep(REOPENING_SECONDS)

    def _idle_seconds(self) -> float:
        return IDLE_SECONDS_EACH * len(self._duties)

    def _clear(self, record: str) -> None:
        """Whoever removed it could not reach this machine's files, nor what was written while it was still open."""
        self._workspaces.release(record)
        self._workspaces.server.directory.records.destroy(record)


def _warm(workspace: Workspace) -> None:
    workspace.queue.give_way()
    workspace.index.warm()


async def _relayed(workspaces: OpenWorkspaces, request: bytes) -> bytes:
    workspace_id, _, question = request.decode().partition("\n")
    workspace = await _in_thread(workspaces.get, workspace_id)()
    answer = await workspace.ask.answer(Question.model_validate_json(question), COMMAND_LINE)
    return answer.model_dump_json().encode()


def _lookout(workspace: Workspace, idle_seconds: Callable[[], float]) -> Callable[[], bool]:
    """Says whether a duty is due to look in the record for work: after this process has written, and else seldom."""
    seen, looked_at = -1, 0.0

    def is_due() -> bool:
        nonlocal seen, looked_at
        if workspace.database.commits == seen and monotonic() - looked_at < idle_seconds():
            return False
        seen, looked_at = workspace.database.commits, monotonic()
        return True

    return is_due


def _in_thread(job: Callable[..., Result], *arguments: object) -> Callable[[], Awaitable[Result]]:
    """Not one of the threads that serve requests, which the duties of many workspaces would use up."""
    return partial(anyio.to_thread.run_sync, job, *arguments, limiter=anyio.CapacityLimiter(1))


async def _once(what: str, job: Callable[[], Awaitable[object]]) -> None:
    with surviving(what):
        await job()


async def _repeat(
    what: str, job: Callable[[], Awaitable[object]], seconds: float, is_due: Callable[[], bool] = lambda: True
) -> None:
    while True:
        if is_due():
            await _once(what, job)
        await anyio.sleep(seconds)
