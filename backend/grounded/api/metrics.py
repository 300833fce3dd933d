"""Metrics for Prometheus."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from grounded.api.access import Viewer
from grounded.api.dependencies import WorkbenchDep

router = APIRouter(tags=["operations"])


@router.get("/metrics", response_class=PlainTextResponse)
async def get_metrics(workbench: WorkbenchDep, _: Viewer) -> PlainTextResponse:
    """This server's verdicts, stage times, queue depth and dependencies."""
    report = workbench.meter.report(await workbench.checkup.health())
    return PlainTextResponse(report, media_type=CONTENT_TYPE_PLAIN_0_0_4)
