"""How each dependency is doing, for people and for Prometheus."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from grounded.core.health import Health
from grounded.platform.checkup import Checkup
from grounded.platform.http.access import Viewer, Visitor
from grounded.platform.http.dependencies import Provided
from grounded.platform.meter import Meter

router = APIRouter()


@router.get("/health", tags=["health"])
async def health(checkup: Provided[Checkup], visitor: Visitor) -> Health:
    """Once there are accounts, only a known caller is told the dependencies."""
    report = await checkup.health()
    return report if visitor else Health(status=report.status, dependencies={})


@router.get("/metrics", tags=["operations"], response_class=PlainTextResponse)
async def get_metrics(meter: Provided[Meter], checkup: Provided[Checkup], _: Viewer) -> PlainTextResponse:
    """This server's verdicts, stage times, queue depth and dependencies."""
    report = meter.report(await checkup.health())
    return PlainTextResponse(report, media_type=CONTENT_TYPE_PLAIN_0_0_4)
