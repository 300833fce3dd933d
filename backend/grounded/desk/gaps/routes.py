"""Reports for the team's lead."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from grounded.desk.gaps.exports import ExportName, Exports
from grounded.desk.gaps.gaps import Gaps
from grounded.desk.gaps.types import Activity, GapReport
from grounded.platform.http.access import Operator
from grounded.platform.http.dependencies import Limit, Provided

router = APIRouter(prefix="/api", tags=["reports"])

Days = Annotated[int, Query(ge=1, le=3660, description="The period: this many days in UTC, up to and with today.")]


class CsvResponse(Response):
    media_type = "text/csv"


@router.get("/gaps")
def get_gaps(gaps: Provided[Gaps], _: Operator, days: Days = 30, limit: Limit = 100) -> GapReport:
    """Refused requests grouped by meaning. Those shown are checked against any documents that changed."""
    return gaps.report(days, limit)


@router.get("/activity")
def get_activity(gaps: Provided[Gaps], _: Operator, days: Days = 30) -> Activity:
    return gaps.activity(days)


@router.get("/exports/{name}.csv", response_class=CsvResponse)
def export_csv(name: ExportName, exports: Provided[Exports], _: Operator, days: Days = 30) -> CsvResponse:
    """`cases` holds the marks and confirmations, for `grounded eval`. `days` applies to `gaps` and `activity`."""
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return CsvResponse(exports.csv(name, days), headers=headers)
