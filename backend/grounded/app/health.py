"""How each dependency is doing, for people and for Prometheus."""

from contextlib import suppress

from anyio import to_thread
from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from grounded.app.workspaces.opened import OpenWorkspaces
from grounded.core.callers import DEFAULT_WORKSPACE
from grounded.core.errors import GroundedError, NotFoundError
from grounded.core.health import Dependency, Health
from grounded.platform.checkup import Checkup
from grounded.platform.http.access import SignedIn, Viewer, Visitor, enter_workspace, named_workspace
from grounded.platform.http.dependencies import Provided, part_of
from grounded.platform.meter import Meter, MetricsReport

router = APIRouter()


@router.get("/health", tags=["health"])
async def health(workspaces: Provided[OpenWorkspaces], visitor: Visitor, request: Request) -> Health:
    """Once there are accounts, only a member of the call's workspace is told the dependencies."""
    if visitor:
        try:
            with suppress(NotFoundError):
                await to_thread.run_sync(enter_workspace, request)
                return await part_of(request, Checkup).health()
        except GroundedError as error:
            return Health(status="degraded", dependencies={"set-up": Dependency(status="down", detail=str(error))})
    report = await workspaces.get(DEFAULT_WORKSPACE).checkup.health()
    return Health(status=report.status, dependencies={})


@router.get("/metrics", tags=["operations"], response_class=PlainTextResponse)
async def get_metrics(
    meter: Provided[Meter],
    checkup: Provided[Checkup],
    workspaces: Provided[OpenWorkspaces],
    _: Viewer,
    me: SignedIn,
    request: Request,
) -> PlainTextResponse:
    """Verdicts, stage times, queue depth and dependencies, for the named workspace or else all of the caller's."""
    meter.note_health(await checkup.health())
    meters = [meter]
    if not named_workspace(request):
        own = await to_thread.run_sync(workspaces.server.directory.of, me)
        meters = [workspace.meter for workspace in map(workspaces.if_open, own) if workspace]
    return PlainTextResponse(await to_thread.run_sync(MetricsReport(meters).text), media_type=CONTENT_TYPE_PLAIN_0_0_4)
