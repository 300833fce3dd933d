"""Reports for the team's lead."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from grounded.api.access import Operator
from grounded.api.dependencies import WorkbenchDep
from grounded.api.fields import Limit
from grounded.domain.gaps import Activity, GapReport
from grounded.workbench.exports import ExportName

router = APIRouter(prefix="/api", tags=["reports"])

Days = Annotated[int, Query(ge=1, le=3660, description="The period: this many days in UTC, up to and with today.")]


class CsvResponse(Response):
    media_type = "text/csv"


@router.get("/gaps")
def get_gaps(workbench: WorkbenchDep, _: Operator, days: Days = 30, limit: Limit = 100) -> GapReport:
    """Refused requests grouped by meaning. Those shown are checked against any documents that changed."""
    return workbench.gaps.report(days, limit)


@router.get("/activity")
def get_activity(workbench: WorkbenchDep, _: Operator, days: Days = 30) -> Activity:
    return workbench.gaps.activity(days)


@router.get("/exports/{name}.csv", response_class=CsvResponse)
def export_csv(name: ExportName, workbench: WorkbenchDep, _: Operator, days: Days = 30) -> CsvResponse:
    """`cases` holds the marks and confirmations, for `grounded eval`. `days` applies to `gaps` and `activity`."""
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return CsvResponse(workbench.exports.csv(name, days), headers=headers)
